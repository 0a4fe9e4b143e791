package io.pinrelay.core.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.DashboardSettings;
import io.pinrelay.core.model.Device;
import io.pinrelay.core.model.SeriesIds;
import io.pinrelay.core.model.Spec;
import io.pinrelay.protocol.Pin;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class CsvExportTest {
    private static final int STORED = 2 * Span.PAGE_ROWS + 1;

    private final Device device = new Device(4, 9, null, new SeriesIds(9), new Spec("{\"name\":\"Küche\"}"));
    private final Dashboard dashboard = new Dashboard(
            1,
            0,
            0,
            true,
            null,
            DashboardSettings.of(Spec.parse("{\"name\":\"Home\"}")),
            List.of(),
            List.of(device),
            List.of());
    private final List<String> lines = new ArrayList<>();
    private final List<Promise<Void>> writes = new ArrayList<>();
    private int reads;

    private final CsvExport export = new CsvExport(this::minutes, Step.MINUTE, 0, Long.MAX_VALUE, page -> {
        lines.addAll(page.toString().lines().toList());
        writes.add(Promise.promise());
        return writes.getLast().future();
    });

    @Test
    void aPageIsReadOnlyOnceTheLastWasTaken() {
        Future<Void> done = export.write(dashboard, device, List.of(Pin.named("V1"), Pin.named("A0")));

        for (int page = 0; page < 6; page++) {
            assertThat(reads).isEqualTo(page + 1);
            assertThat(done.isComplete()).isFalse();
            writes.get(page).complete();
        }

        assertThat(done.succeeded()).isTrue();
        assertThat(lines).hasSize(2 * STORED).doesNotHaveDuplicates();
        assertThat(lines.get(STORED + 1))
                .isEqualTo("1,\"Home\",4,\"Küche\",A0,1970-01-01T00:01:00Z,2,-1.5,-4.0,1.0,1.0");
    }

    @Test
    void aReaderThatLeavesEndsIt() {
        Future<Void> done = export.write(dashboard, device, List.of(Pin.named("V1"), Pin.named("A0")));

        writes.get(0).fail("gone");

        assertThat(done.cause()).hasMessage("gone");
        assertThat(reads).isOne();
    }

    @Test
    void namesStayTextInASpreadsheet() {
        Map.of(
                        "=1+1", "\"'=1+1\"",
                        "+49", "\"'+49\"",
                        "-1", "\"'-1\"",
                        "\t@A1", "\"' @A1\"",
                        "a;=B2", "\"a;'=B2\"",
                        "\"=B2", "\"'\"\"=B2\"",
                        "a\r\n=B2", "\"a  =B2\"",
                        "Shed, \"old\" a-b", "\"Shed, \"\"old\"\" a-b\"")
                .forEach((name, field) -> assertThat(CsvExport.text(name)).isEqualTo(field));
    }

    private Future<List<Rollup>> minutes(long series, Step step, long from, long to, int limit) {
        reads++;
        return Future.succeededFuture(LongStream.range(0, STORED)
                .mapToObj(i -> new Rollup(i * step.millis(), 2, -3, -4, 1, 1))
                .filter(rollup -> rollup.time() >= from && rollup.time() < to)
                .limit(limit)
                .toList());
    }
}
