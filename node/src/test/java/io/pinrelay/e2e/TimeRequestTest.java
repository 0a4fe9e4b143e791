package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.widget;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Device;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import org.junit.jupiter.api.Test;

/** Devices ask for the time with {@code rtc}, and newer ones with {@code utc}. */
class TimeRequestTest extends OnSharedNode {
    @Test
    void rtcIsTheWallTimeOfTheWidgetsZone() {
        assertThat(deviceIn("Asia/Tokyo").ask(17, "rtc·sync").text())
                .isEqualTo("rtc·" + (node.now().getEpochSecond() + 32_400));
    }

    @Test
    void rtcGoesUnansweredWithoutTheWidget() {
        Device device = account().device(0);
        device.send(17, 2, "rtc·sync");
        device.expectNothing();
    }

    @Test
    void utcNeedsNoWidget() {
        Device device = account().device(0);
        assertThat(utc(device, "time")).isEqualTo(Long.toString(node.now().toEpochMilli()));
        assertThat(OffsetDateTime.parse(utc(device, "iso")).toInstant()).isEqualTo(node.now());
        assertThat(utc(device, "tz")).isEqualTo("0·0");
        assertThat(utc(device, "tz_name")).isEqualTo("UTC");
    }

    @Test
    void utcDescribesTheWidgetsZone() {
        Device device = deviceIn("Asia/Kolkata");
        assertThat(utc(device, "time")).isEqualTo(Long.toString(node.now().toEpochMilli()));
        assertThat(OffsetDateTime.parse(utc(device, "iso")).toInstant()).isEqualTo(node.now());
        assertThat(utc(device, "tz")).isEqualTo("330·0");
        assertThat(utc(device, "tz_name")).isEqualTo("Asia/Kolkata");
        assertThat(utc(device, "tz_rule")).matches("([A-Z]{3,}|<\\+0530>)-0?5:30");
    }

    @Test
    void utcTellsOfDaylightSaving() {
        Device device = deviceIn("Europe/Berlin");
        assertThat(utc(device, "tz_rule")).contains("-1").containsPattern(",M3\\.5\\.0(/0?2(:00)*)?,M10\\.5\\.0/0?3");

        ZoneRules rules = ZoneId.of("Europe/Berlin").getRules();
        ZoneOffsetTransition next = rules.nextTransition(node.now());
        ZoneOffsetTransition afterNext = rules.nextTransition(next.getInstant());
        assertThat(utc(device, "dst_next"))
                .matches("%d·-?\\d+·%d·-?\\d+".formatted(next.toEpochSecond(), afterNext.toEpochSecond()));
    }

    private Device deviceIn(String zone) {
        return account(widget("RTC", 1, "tzName: '" + zone + "'")).device(0);
    }

    private static String utc(Device device, String what) {
        String prefix = "utc·" + what + "·";
        String answer = device.ask(17, "utc·" + what).text();
        assertThat(answer).startsWith(prefix);
        return answer.substring(prefix.length());
    }
}
