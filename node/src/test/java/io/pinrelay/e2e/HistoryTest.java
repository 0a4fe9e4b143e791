package io.pinrelay.e2e;

import static io.pinrelay.e2e.Readings.expectPoints;
import static io.pinrelay.e2e.Readings.expectValues;
import static io.pinrelay.e2e.Readings.point;
import static io.pinrelay.e2e.Readings.report;
import static io.pinrelay.e2e.client.Dashboards.chart;
import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.device;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.stream;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;
import static java.time.temporal.ChronoUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Graph.Point;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HistoryTest extends OnSharedNode {
    @Test
    void liveHoldsTheLastSixtyReadingsWithTheirTimes() {
        Account account = account(chart(1, stream(0, "V1")));
        report(
                account,
                0,
                IntStream.rangeClosed(1, 70).mapToObj(i -> "vw·1·" + i).toArray(String[]::new));
        assertThat(account.app().graph("1·1·LIVE").streams().get(0))
                .isEqualTo(IntStream.rangeClosed(11, 70)
                        .mapToObj(i -> point(i, node.now()))
                        .toList());
    }

    @Test
    void onlySingleNumbersAreReadings() {
        Account account = account(chart(1, stream(0, "V1")));
        Instant minute = node.passInto(MINUTES);
        report(account, 0, "vw·1·-1.5", "vw·1·1·2", "vw·1·NaN", "vw·1·Infinity", "vw·1·12 V", "vw·1·2.5e1");
        account.app().request(20, "1-0·vw·1·12.5", 7);
        assertThat(account.app().graph("1·1·LIVE").values(0)).containsExactly(-1.5, 25.0, 12.5);
        node.passInto(MINUTES);
        expectPoints(account.app(), "1·1·ONE_HOUR", point(12, minute));
    }

    @Test
    void liveIsKeptOnlyForChartsThatOfferIt() {
        ObjectNode chart = chart(1, stream(0, "V1"));
        chart.putArray("selectedPeriods").add("ONE_HOUR");
        Account account = account(chart);
        report(account, 0, "vw·1·5");
        account.app().request(60, "1·1·LIVE", 17);
    }

    @Test
    void aMinuteAppearsAsItsMeanOnceItIsOver() {
        Account account = account(chart(1, stream(0, "V1")));
        Instant first = node.passInto(MINUTES);
        report(account, 0, "vw·1·10", "vw·1·20");
        account.app().request(60, "1·1·ONE_HOUR", 17);

        node.passInto(MINUTES);
        report(account, 0, "vw·1·99");
        expectPoints(account.app(), "1·1·ONE_HOUR", point(15, first));
    }

    @Test
    void hoursAndDaysAreMeansOfReadingsAndAppearOnceTheyAreOver() {
        Account account = account(chart(1, stream(0, "V1")));
        account.close();
        Instant day = node.passInto(DAYS);
        report(account, 0, "vw·1·10", "vw·1·10", "vw·1·10");
        Instant minute = node.passInto(MINUTES);
        report(account, 0, "vw·1·50");
        node.passInto(MINUTES);
        expectPoints(account.app(), "1·1·DAY", point(10, day), point(50, minute));
        account.app().request(60, "1·1·N_DAY", 17);

        account.close();
        Instant hour = node.passInto(HOURS);
        report(account, 0, "vw·1·70");
        expectPoints(account.app(), "1·1·N_DAY", point(20, day));
        account.app().request(60, "1·1·N_WEEK", 17);

        account.close();
        node.passInto(DAYS);
        for (String period : List.of("N_WEEK", "N_TWO_WEEKS", "N_MONTH", "N_THREE_MONTHS", "SIX_MONTHS", "ONE_YEAR")) {
            expectPoints(account.app(), "1·1·" + period, point(30, day));
        }
        for (String period : List.of(
                "N_DAY",
                "TWO_DAYS",
                "THREE_DAYS",
                "N_THREE_DAYS",
                "WEEK",
                "TWO_WEEKS",
                "MONTH",
                "THREE_MONTHS",
                "ALL")) {
            expectPoints(account.app(), "1·1·" + period, point(20, day), point(70, hour));
        }
        // A period is a number of points, however old they are.
        for (String period : List.of(
                "FIFTEEN_MINUTES", "THIRTY_MINUTES", "ONE_HOUR", "THREE_HOURS", "SIX_HOURS", "TWELVE_HOURS", "DAY")) {
            expectPoints(account.app(), "1·1·" + period, point(10, day), point(50, minute), point(70, hour));
        }
    }

    @Test
    void pagesGoBackFromTheNewest() {
        Account account = account(chart(1, stream(0, "V1")));
        Point[] points = new Point[17];
        for (int i = 0; i < points.length; i++) {
            points[i] = point(i, node.passInto(MINUTES));
            report(account, 0, "vw·1·" + i);
        }
        node.passInto(MINUTES);
        App app = account.app();
        expectPoints(app, "1·1·FIFTEEN_MINUTES", Arrays.copyOfRange(points, 2, 17));
        expectPoints(app, "1·1·FIFTEEN_MINUTES·0", Arrays.copyOfRange(points, 2, 17));
        expectPoints(app, "1·1·FIFTEEN_MINUTES·1", points[0], points[1]);
        app.request(60, "1·1·FIFTEEN_MINUTES·2", 17);
    }

    @Test
    void streamsComeInOrderAndATargetInTheRequestOverridesTheirs() {
        Account account = account(
                widget("DEVICE_SELECTOR", 200_000, "deviceIds: [0, 1], value: 1"),
                chart(1, stream(0, "V1"), stream(0, "V9"), stream(1, "A1"), stream(200_000, "V1")));
        node.passInto(MINUTES);
        report(account, 0, "vw·1·1");
        report(account, 1, "vw·1·2", "aw·1·3");
        node.passInto(MINUTES);
        for (String period : List.of("LIVE", "ONE_HOUR")) {
            expectValues(account.app(), "1·1·" + period, "[[1.0], [], [3.0], [2.0]]");
            expectValues(account.app(), "1-1·1·" + period, "[[2.0], [], [3.0], [2.0]]");
        }
    }

    @Test
    void aTagMergesItsDevicesWithTheStreamsFunction() {
        ObjectNode[] streams = Stream.of("MIN", "MAX", "AVG", "SUM", "MED")
                .map(function -> stream(100_000, "V1").put("functionType", function))
                .toArray(ObjectNode[]::new);
        ObjectNode dashboard = dashboard("tags: [{id: 100000, name: 'All', deviceIds: [0, 1, 2]}]", chart(1, streams));
        dashboard.withArray("devices").add(device(2));
        Account account = emptyAccount().with(dashboard);

        node.passInto(MINUTES);
        report(account, 0, "vw·1·60");
        report(account, 1, "vw·1·5", "vw·1·15");
        report(account, 2, "vw·1·20");
        node.passInto(MINUTES);
        report(account, 1, "vw·1·7");
        node.passInto(MINUTES);
        expectValues(
                account.app(), "1·1·ONE_HOUR", "[[10.0, 7.0], [60.0, 7.0], [30.0, 7.0], [90.0, 7.0], [20.0, 7.0]]");
    }

    @Test
    void aTagsPagesFollowEachOtherThoughItsDevicesHaveDifferentGaps() {
        Account account = account(
                "tags: [{id: 100000, name: 'All', deviceIds: [0, 1]}]",
                chart(1, stream(100_000, "V1"), stream(0, "V1")));
        Double[] values = new Double[17];
        for (int i = 0; i < values.length; i++) {
            node.passInto(MINUTES);
            values[i] = (double) i;
            report(account, i % 2, "vw·1·" + i);
        }
        node.passInto(MINUTES);
        assertThat(account.app().graph("1·1·FIFTEEN_MINUTES").values(0))
                .containsExactly(Arrays.copyOfRange(values, 2, 17));
        expectValues(account.app(), "1·1·FIFTEEN_MINUTES·1", "[[0.0, 1.0], []]");
        account.app().request(60, "1·1·FIFTEEN_MINUTES·2", 17);
        account.app().request(60, "1·1·DAY·1000", 1);
    }

    @Test
    void aChartAddedLaterShowsEarlierReadings() {
        Account account = account();
        Instant minute = node.passInto(MINUTES);
        report(account, 0, "vw·1·5");
        node.passInto(MINUTES);
        account.app().ok(33, "1·" + chart(1, stream(0, "V1")));
        expectPoints(account.app(), "1·1·ONE_HOUR", point(5, minute));
    }

    @Test
    void badRequestsAreAnswered() {
        App app = account(chart(1, stream(0, "V1")), onPin("BUTTON", 2, "V1")).app();
        for (String body : List.of("1·1·FORTNIGHT", "1·1", "1", "", "1·9·LIVE", "9·1·LIVE", "1·2·LIVE", "1·1·DAY·x")) {
            app.request(60, body, 2);
        }
        app.request(61, "1·9", 2);
        app.request(76, "9-0", 2);
    }
}
