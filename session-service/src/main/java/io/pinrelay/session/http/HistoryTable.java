package io.pinrelay.session.http;

import io.pinrelay.core.history.Rollup;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** History in the cloud API's three columns, as CSV or as JSON. No field is a user's text, so none needs escaping. */
final class HistoryTable implements Downloads.Layout {
    /** The names are the API's. */
    enum Figure {
        AVG(Rollup::mean),
        MIN(Rollup::min),
        MAX(Rollup::max),
        SUM(Rollup::sum),
        COUNT(Rollup::count);

        @SuppressWarnings("ImmutableEnumChecker") // A method reference has no state.
        private final ToDoubleFunction<Rollup> of;

        Figure(ToDoubleFunction<Rollup> of) {
            this.of = of;
        }
    }

    enum TimeFormat {
        TS(""),
        ISO_US("MM/dd/yy hh:mm:ss a"),
        ISO_SIMPLE("yyyy-MM-dd HH:mm:ss");

        private final String pattern;

        TimeFormat(String pattern) {
            this.pattern = pattern;
        }
    }

    record Style(Figure figure, TimeFormat format, String zone) {}

    private final Style style;
    private final boolean json;
    private final DateTimeFormatter localTime;
    private long rows;

    HistoryTable(Style style, boolean json) {
        this.style = style;
        this.json = json;
        localTime =
                DateTimeFormatter.ofPattern(style.format().pattern, Locale.US).withZone(ZoneId.of(style.zone()));
    }

    @Override
    public String head() {
        return json ? """
                {"meta":[{"name":"data_stream_name","type":"String"},{"name":"ts","type":"%s"},\
                {"name":"value","type":"Float64"}],"data":[""".formatted(isEpoch() ? "UInt64" : "String") : "data_stream_name,ts,value\r\n";
    }

    @Override
    public String rows(String pin, List<Rollup> page) {
        StringBuilder text = new StringBuilder();
        for (Rollup rollup : page) {
            String time =
                    isEpoch() ? Long.toString(rollup.time()) : localTime.format(Instant.ofEpochMilli(rollup.time()));
            double value = style.figure().of.applyAsDouble(rollup);
            if (json) {
                text.append(rows == 0 ? "" : ",")
                        .append("{\"data_stream_name\":\"")
                        .append(pin);
                text.append("\",\"ts\":").append(isEpoch() ? time : '"' + time + '"');
                text.append(",\"value\":").append(value).append('}');
            } else {
                text.append(pin)
                        .append(',')
                        .append(time)
                        .append(',')
                        .append(value)
                        .append("\r\n");
            }
            rows++;
        }
        return text.toString();
    }

    @Override
    public String tail() {
        return json ? "],\"rows\":" + rows + ",\"rows_before_limit_at_least\":" + rows + "}" : "";
    }

    private boolean isEpoch() {
        return style.format() == TimeFormat.TS;
    }
}
