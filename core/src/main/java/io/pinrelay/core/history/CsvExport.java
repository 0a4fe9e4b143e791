package io.pinrelay.core.history;

import io.pinrelay.core.InTurn;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Device;
import io.pinrelay.protocol.Pin;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Writes history as CSV, a page at a time. It reads the next page only once the last has been taken. */
public final class CsvExport {
    /** Takes a page, which it has written out on a thread of its choice. It completes when it has room for more. */
    public interface Out {
        Future<Void> write(Supplier<String> page);
    }

    private static final String HEADER = "dashboard_id,dashboard,device_id,device,pin,time,count,mean,min,max,last\r\n";

    /** Where a spreadsheet would see a formula begin. In many countries it splits lines at semicolons. */
    private static final Pattern FORMULA = Pattern.compile("(?U)(?<=^|;)(?=[\\s\"]*+[=+\\-@])");

    private final Ranges history;
    private final Span span;
    private final Out out;

    public CsvExport(Ranges history, Span span, Out out) {
        this.history = history;
        this.span = span;
        this.out = out;
    }

    /** Writes the pages out on the caller's thread, which will do where no account lives on it. */
    public CsvExport(Ranges history, Step step, long from, long to, Function<Buffer, Future<Void>> out) {
        this(history, new Span(step, from, to), page -> out.apply(Buffer.buffer(page.get())));
    }

    public Future<Void> writeHeader() {
        return out.write(() -> HEADER);
    }

    public Future<Void> write(Dashboard dashboard, Device device, List<Pin> pins) {
        return write(Source.of(dashboard, device, pins));
    }

    /** Writes each pin's intervals, oldest first. Wait for one call before the next. */
    public Future<Void> write(Source source) {
        String owner = source.dashboard() + "," + text(source.dashboardName()) + "," + source.device() + ","
                + text(source.deviceName()) + ",";
        return InTurn.each(
                source.pins(),
                series -> span.read(history, series.id(), page -> out.write(() -> lines(owner + series.pin(), page))));
    }

    /** A name as a field that stays text. */
    static String text(String name) {
        String harmless = FORMULA.matcher(name.replaceAll("\\p{Cc}", " ")).replaceAll("'");
        return '"' + harmless.replace("\"", "\"\"") + '"';
    }

    private static String lines(String label, List<Rollup> page) {
        StringBuilder text = new StringBuilder(page.size() * (label.length() + 64));
        long day = -1;
        String start = "";
        for (Rollup rollup : page) {
            if (rollup.time() / Step.DAY.millis() != day) {
                day = rollup.time() / Step.DAY.millis();
                start = label + "," + LocalDate.ofEpochDay(day) + "T";
            }
            long minute = rollup.time() % Step.DAY.millis() / Step.MINUTE.millis();
            text.append(start)
                    .append(LocalTime.ofSecondOfDay(minute * 60))
                    .append(":00Z,")
                    .append(rollup.count());
            for (double number : new double[] {rollup.mean(), rollup.min(), rollup.max(), rollup.last()}) {
                Digits.append(text.append(','), number);
            }
            text.append("\r\n");
        }
        return text.toString();
    }
}
