package io.pinrelay.core.history;

import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Device;
import io.pinrelay.core.model.Spec;
import io.pinrelay.protocol.Pin;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Writes history as CSV, a page at a time. It reads the next page only once the last has been taken. */
public final class CsvExport {
    static final int PAGE_ROWS = 2_000;

    private static final String HEADER = "dashboard_id,dashboard,device_id,device,pin,time,count,mean,min,max,last\r\n";

    /** Where a spreadsheet would see a formula begin. In many countries it splits lines at semicolons. */
    private static final Pattern FORMULA = Pattern.compile("(?U)(?<=^|;)(?=[\\s\"]*+[=+\\-@])");

    private final Ranges history;
    private final Step step;
    private final long from;
    private final long to;
    private final Function<Buffer, Future<Void>> out;

    /** @param out completes when it has room for more, as a stream's {@code write} does */
    public CsvExport(Ranges history, Step step, long from, long to, Function<Buffer, Future<Void>> out) {
        this.history = history;
        this.step = step;
        this.from = from;
        this.to = to;
        this.out = out;
    }

    public Future<Void> writeHeader() {
        return out.apply(Buffer.buffer(HEADER));
    }

    /** Writes each pin's intervals, oldest first. Wait for one call before the next. */
    public Future<Void> write(Dashboard dashboard, Device device, List<Pin> pins) {
        String owner = dashboard.id() + "," + name(dashboard.settings().spec()) + "," + device.id() + ","
                + name(device.spec()) + ",";
        Promise<Void> done = Promise.promise();
        writeRest(owner, device, pins.iterator(), done);
        return done.future();
    }

    /** A name as a field that stays text. */
    static String text(String name) {
        String harmless = FORMULA.matcher(name.replaceAll("\\p{Cc}", " ")).replaceAll("'");
        return '"' + harmless.replace("\"", "\"\"") + '"';
    }

    private static String name(Spec spec) {
        return text(spec.tree().path("name").asText());
    }

    private void writeRest(String owner, Device device, Iterator<Pin> pins, Promise<Void> done) {
        if (!pins.hasNext()) {
            done.complete();
            return;
        }
        Pin pin = pins.next();
        Promise<Void> written = Promise.promise();
        written.future().onComplete(next -> writeRest(owner, device, pins, done), done::fail);
        writePages(owner + pin, device.series().of(pin), from, written);
    }

    /** With one promise for all pages, since a chain of futures would grow with the export. */
    private void writePages(String label, long series, long start, Promise<Void> done) {
        history.range(series, step, start, to, PAGE_ROWS)
                .compose(page -> out.apply(lines(label, page)).map(page))
                .onFailure(done::fail)
                .onSuccess(page -> {
                    if (page.size() < PAGE_ROWS) {
                        done.complete();
                    } else {
                        writePages(label, series, page.get(PAGE_ROWS - 1).time() + 1, done);
                    }
                });
    }

    private static Buffer lines(String label, List<Rollup> page) {
        StringBuilder text = new StringBuilder();
        for (Rollup rollup : page) {
            text.append(label).append(',').append(Instant.ofEpochMilli(rollup.time()));
            text.append(',').append(rollup.count()).append(',').append(rollup.mean());
            text.append(',').append(rollup.min()).append(',').append(rollup.max());
            text.append(',').append(rollup.last()).append("\r\n");
        }
        return Buffer.buffer(text.toString());
    }
}
