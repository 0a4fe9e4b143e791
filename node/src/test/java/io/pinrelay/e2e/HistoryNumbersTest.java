package io.pinrelay.e2e;

import static io.pinrelay.e2e.Readings.expectPoints;
import static io.pinrelay.e2e.Readings.point;
import static io.pinrelay.e2e.Readings.report;
import static io.pinrelay.e2e.client.Dashboards.chart;
import static io.pinrelay.e2e.client.Dashboards.stream;
import static java.time.temporal.ChronoUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which of the things that firmware prints are readings. */
class HistoryNumbersTest extends OnSharedNode {
    @Test
    void numbersCountAsFirmwarePrintsThem() {
        Account account = account(chart(1, stream(0, "V1")));
        Instant minute = node.passInto(MINUTES);

        report(
                account,
                0,
                Stream.of("  21.50", "7 ", "8\r\n", "+3", "-0.25", ".5", "5.", "007", "1.5E+01", "25e-2")
                        .map(text -> "vw·1·" + text)
                        .toArray(String[]::new));

        assertThat(account.app().graph("1·1·LIVE").values(0))
                .containsExactly(21.5, 7.0, 8.0, 3.0, -0.25, 0.5, 5.0, 7.0, 15.0, 0.25);
        node.passInto(MINUTES);
        expectPoints(account.app(), "1·1·ONE_HOUR", point(6.7, minute));
    }

    @Test
    void allElseIsRelayedAndKeptButIsNoReading() {
        Account account = account(chart(1, stream(0, "V1")));
        Instant minute = node.passInto(MINUTES);
        Device device = account.device(0);
        device.write("vw·1·4");
        account.app().drain();

        for (String text : List.of(
                "nan", "-nan", "inf", "ovf", "1e999", "on", "1·2", "21,5", "21.5°C", "0x1F", "1 000", "1e", "-", ".")) {
            device.write("vw·1·" + text);
            account.app().expect(20, 2, "1-0·vw·1·" + text);
            assertThat(device.sync("vr·1")).containsExactly("vw·1·" + text);
        }

        device.hangUp();
        account.app().drain();
        node.passInto(MINUTES);
        expectPoints(account.app(), "1·1·ONE_HOUR", point(4, minute));
    }
}
