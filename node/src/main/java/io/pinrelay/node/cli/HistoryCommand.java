package io.pinrelay.node.cli;

import static io.vertx.core.Future.succeededFuture;

import io.pinrelay.core.StartFailure;
import io.pinrelay.core.history.CsvExport;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Device;
import io.pinrelay.core.model.Spec;
import io.pinrelay.node.Failures;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.session.store.DashboardReader;
import io.pinrelay.session.user.UserName;
import io.pinrelay.telemetry.store.History;
import io.pinrelay.telemetry.store.Unstored;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

@Command(
        name = "history",
        description = "Reads stored history, whether or not the node is running.",
        subcommands = HistoryCommand.Export.class)
final class HistoryCommand {
    @Command(name = "export", description = "Prints an account's history as CSV.")
    static final class Export extends DatabaseCommand {
        private record Source(Dashboard dashboard, Device device) {}

        @Parameters(paramLabel = "EMAIL", description = "The account's address.")
        private String email = "";

        @Option(
                names = "--app",
                paramLabel = "NAME",
                description = "The app that the account was made in, if not Blynk.")
        private String app = "";

        @Option(names = "--dashboard", paramLabel = "NAME|ID", description = "Default: all.")
        private @Nullable String dashboard;

        @Option(names = "--device", paramLabel = "NAME|ID", description = "Default: all.")
        private @Nullable String device;

        @Option(
                names = "--pin",
                paramLabel = "PIN",
                split = ",",
                converter = PinName.class,
                description = "Such as V1,A0. Default: all.")
        private @Nullable List<Pin> pins;

        @Option(
                names = "--step",
                paramLabel = "minute|hour|day",
                converter = StepName.class,
                description = "The length of a row's interval. Default: minute.")
        private Step step = Step.MINUTE;

        @Option(
                names = "--from",
                paramLabel = "TIME",
                converter = Time.class,
                description = "A UTC date, or a time as in 2026-03-10T08:00+01:00. Default: the beginning.")
        private long from;

        @Option(
                names = "--to",
                paramLabel = "TIME",
                converter = Time.class,
                description = "The first time that is left out. Default: none.")
        private long to = Long.MAX_VALUE;

        @Override
        public void run() {
            if (from >= to) {
                throw new StartFailure("--to must be later than --from: it is the first time that is left out");
            }
            // Not System.out, which would hide a full disk.
            OutputStream stdout = new FileOutputStream(FileDescriptor.out);
            withDatabase((vertx, database) -> {
                History history = new History(database, Unstored.NOTHING, InstantSource.system());
                CsvExport csv = new CsvExport(history, step, from, to, page -> write(vertx, stdout, page));
                Future<Void> exported = DashboardReader.read(database, new UserName(email, app))
                        .compose(dashboards -> export(history, csv, sources(dashboards)));
                return unlessInterrupted(exported);
            });
        }

        private Future<Void> export(History history, CsvExport csv, List<Source> sources) {
            Future<Void> written = csv.writeHeader();
            for (Source source : sources) {
                written = written.compose(earlier -> pins == null
                                ? history.pinsWithHistory(source.device().series(), step)
                                : succeededFuture(pins.stream().distinct().toList()))
                        .compose(wanted -> csv.write(source.dashboard(), source.device(), wanted));
            }
            return written;
        }

        private List<Source> sources(List<Dashboard> dashboards) {
            List<Dashboard> chosen = dashboards.stream()
                    .filter(one -> isMeant(dashboard, one.id(), one.settings().spec()))
                    .toList();
            List<Source> sources = chosen.stream()
                    .flatMap(one -> one.devices().stream().map(each -> new Source(one, each)))
                    .filter(one ->
                            isMeant(device, one.device().id(), one.device().spec()))
                    .toList();
            if (dashboard != null && chosen.isEmpty()) {
                throw new StartFailure(email + " has no dashboard " + dashboard);
            }
            if (device != null && sources.isEmpty()) {
                throw new StartFailure(
                        (dashboard == null ? email : "the dashboard " + dashboard) + " has no device " + device);
            }
            return sources;
        }

        private Future<Void> unlessInterrupted(Future<Void> work) {
            CompletableFuture<Void> stopped = interrupted.thenRun(() -> {
                throw new StartFailure("interrupted, so the export is incomplete");
            });
            return Future.fromCompletionStage(stopped.<Void>applyToEither(work.toCompletionStage(), done -> null))
                    .recover(failure -> Future.failedFuture(failure.getCause()));
        }

        private static boolean isMeant(@Nullable String given, int id, Spec spec) {
            return given == null
                    || given.equals(Integer.toString(id))
                    || given.strip()
                            .equalsIgnoreCase(spec.tree().path("name").asText().strip());
        }

        /** A pipe may block for as long as its reader likes, so no thread of Vert.x waits for it. */
        private static Future<Void> write(Vertx vertx, OutputStream out, Buffer page) {
            return Future.fromCompletionStage(
                            CompletableFuture.runAsync(() -> {
                                try {
                                    out.write(page.getBytes());
                                } catch (IOException e) {
                                    throw Failures.of("cannot write the export", e);
                                }
                            }),
                            vertx.getOrCreateContext())
                    .recover(failure -> Future.failedFuture(failure.getCause()));
        }
    }

    static final class PinName implements ITypeConverter<Pin> {
        @Override
        public Pin convert(String text) {
            try {
                return Pin.named(text.strip());
            } catch (Refusal e) {
                throw new TypeConversionException("expected a pin such as V1, D13 or A0, not \"" + text + "\"");
            }
        }
    }

    static final class StepName implements ITypeConverter<Step> {
        @Override
        public Step convert(String text) {
            return Stream.of(Step.values())
                    .filter(step -> step.name().equalsIgnoreCase(text))
                    .findFirst()
                    .orElseThrow(
                            () -> new TypeConversionException("expected minute, hour or day, not \"" + text + "\""));
        }
    }

    static final class Time implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            try {
                return text.contains("T")
                        ? OffsetDateTime.parse(text).toInstant().toEpochMilli()
                        : Math.multiplyExact(LocalDate.parse(text).toEpochDay(), Step.DAY.millis());
            } catch (DateTimeParseException | ArithmeticException e) {
                throw new TypeConversionException(
                        "expected a date (2026-03-10) or a time with its zone (2026-03-10T08:00Z), not \"" + text
                                + "\"");
            }
        }
    }
}
