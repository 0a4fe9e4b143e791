package io.pinrelay.node.legacy;

import static io.pinrelay.session.imports.Findings.Weight.LOSS;

import io.pinrelay.core.history.Step;
import io.pinrelay.node.Failures;
import io.pinrelay.protocol.Pin;
import io.pinrelay.session.imports.Arrival;
import io.pinrelay.session.imports.Findings;
import io.pinrelay.telemetry.store.Means;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads accounts' history, one series at a time. */
final class HistoryFiles {
    private static final Pattern NAME = Pattern.compile(
            "history_(?<dashboard>\\d{1,10})-(?<device>\\d{1,10})_(?<pin>[vda](?:25[0-5]|2[0-4]\\d|1?\\d?\\d))"
                    + "_(?<step>minute|hourly|daily)\\.bin");
    private static final Map<String, Step> STEPS =
            Map.of("minute", Step.MINUTE, "hourly", Step.HOUR, "daily", Step.DAY);
    private static final int RECORD_BYTES = Double.BYTES + Long.BYTES;

    private record StepFile(Step step, Path path) {}

    private final LegacyFolder folder;
    private final Findings findings;
    private final BiConsumer<Long, Means> store;
    private long records;

    HistoryFiles(LegacyFolder folder, Findings findings, BiConsumer<Long, Means> store) {
        this.folder = folder;
        this.findings = findings;
        this.store = store;
    }

    /** How many have been passed on. */
    long records() {
        return records;
    }

    /** The folders are one account's, under names that differ only in their letter case. */
    void read(List<Path> folders, Arrival account) {
        Map<Long, List<StepFile>> bySeries = new LinkedHashMap<>();
        folders.forEach(each -> sort(each, account, bySeries));
        bySeries.forEach(this::readSeries);
    }

    /** A folder whose name is no account's. */
    void skip(Path orphan) {
        if (LegacyFolder.name(orphan).contains("\uFFFD")) {
            about(orphan).add(LOSS, "it is left out: its name is not text in this locale. Try LC_ALL=C.UTF-8");
        } else {
            about(orphan).note("it is skipped: it is no account's history");
        }
    }

    private void sort(Path accountFolder, Arrival account, Map<Long, List<StepFile>> bySeries) {
        int homeless = 0;
        for (Path file : list(accountFolder)) {
            Matcher name = NAME.matcher(LegacyFolder.name(file));
            if (name.matches()) {
                OptionalLong series = account.seriesOf(
                        Long.parseLong(name.group("dashboard")),
                        Long.parseLong(name.group("device")),
                        Pin.named(name.group("pin")));
                homeless += series.isEmpty() ? 1 : 0;
                series.ifPresent(id -> bySeries.computeIfAbsent(id, _ -> new ArrayList<>())
                        .add(new StepFile(STEPS.getOrDefault(name.group("step"), Step.MINUTE), file)));
            } else if (LegacyFolder.name(file).startsWith("history_")) {
                about(file).add(LOSS, "it is left out: expected a name such as history_1-0_v5_minute.bin");
            }
        }
        if (homeless > 0) {
            about(accountFolder)
                    .note(Report.count(homeless, "file")
                            + " skipped: the device is gone, or the pin's history was erased here");
        }
    }

    private List<Path> list(Path accountFolder) {
        try {
            return LegacyFolder.entries(accountFolder);
        } catch (UncheckedIOException e) {
            about(accountFolder).add(LOSS, "it is left out: " + Failures.reason(e));
            return List.of();
        }
    }

    /** The legacy server writes an hour or a day only once it is over, so the last of each comes from the finer step. */
    private void readSeries(long series, List<StepFile> files) {
        Means finer = new Means.Builder(Step.MINUTE).build();
        for (Step step : Step.values()) {
            Means.Builder own = new Means.Builder(step);
            files.stream().filter(file -> file.step() == step).forEach(file -> readFile(file, own));
            finer = own.build().completedFrom(finer);
            store.accept(series, finer);
        }
    }

    private void readFile(StepFile file, Means.Builder means) {
        ByteBuffer bytes;
        try {
            bytes = ByteBuffer.wrap(Unreadable.bytesOf(file.path()));
        } catch (Unreadable damage) {
            about(file.path()).add(LOSS, "it is left out: " + damage.getMessage());
            return;
        }
        int damaged = 0;
        int useless = 0;
        while (bytes.remaining() >= RECORD_BYTES) {
            double mean = bytes.getDouble();
            long time = bytes.getLong();
            if (time != file.step().startOf(time)) {
                damaged++;
            } else if (means.add(time, mean)) {
                records++;
            } else {
                useless++;
            }
        }
        if (damaged > 0) {
            about(file.path())
                    .add(LOSS, Report.count(damaged, "damaged record") + " left out. Was the file copied as text?");
        }
        if (useless > 0) {
            about(file.path()).note(Report.count(useless, "record") + " skipped: no number, or no time from 1970 on");
        }
    }

    private Findings about(Path file) {
        return findings.about(folder.shown(file));
    }
}
