package io.pinrelay.telemetry.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.history.Step;
import io.pinrelay.testkit.TestPostgres;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** What the first layout stored, a row for each interval, opens whole in chunks. */
class UpgradeTest extends StoreFixture {
    private static final List<String> TABLES = List.of("minutes", "hours", "days");
    private static final String COLUMNS = "series, time, count, sum, min, max, last, last_time";

    @Override
    TestPostgres newPostgres() {
        return new TestPostgres();
    }

    @Test
    void everyRowSurvivesAndGoesOnCounting() throws IOException {
        postgres.execute("CREATE SCHEMA telemetry; SELECT setseed(0.5)");
        migrate("V1__rollups.sql");
        for (Step step : Step.values()) {
            postgres.execute("""
                    CREATE TABLE old_%1$s AS
                    SELECT series, time, (1 + random() * 99)::bigint AS count, random() AS sum, random() AS min,
                           random() AS max, random() AS last, time + 7 AS last_time
                    FROM generate_series(1, 3) AS series,
                         (SELECT %2$d + n * %3$d::bigint FROM generate_series(-70, 9) AS n
                          UNION VALUES (0), (4102444800000)) AS times (time);
                    SELECT telemetry.make_partitions(min(time)) FROM old_%1$s GROUP BY time / %4$d;
                    INSERT INTO telemetry.%1$s TABLE old_%1$s""".formatted(step.name().toLowerCase(Locale.ROOT) + "s", MIDNIGHT, step.millis(), DAY));
        }

        migrate("V2__chunks.sql");
        migrate("V3__receipts.sql");
        migrate("V4__imported.sql");

        for (String table : TABLES) {
            assertThat(rows(table)).isEqualTo(246);
            assertThat(postgres.number("SELECT count(*) FROM (TABLE old_%s EXCEPT SELECT %s FROM telemetry.%s) AS lost"
                            .formatted(table, COLUMNS, table)))
                    .isZero();
        }
        long before = all(1, Step.DAY).stream().mapToLong(Rollup::count).sum();
        add(reading(1, 1, now));
        advance(DAY);
        tidy();
        assertThat(rows("inbox")).isZero();
        assertThat(all(1, Step.DAY).stream().mapToLong(Rollup::count).sum()).isEqualTo(before + 1);
    }

    private void migrate(String file) throws IOException {
        try (InputStream script = getClass().getResourceAsStream("/db/telemetry/" + file)) {
            postgres.execute(new String(script.readAllBytes(), UTF_8));
        }
    }
}
