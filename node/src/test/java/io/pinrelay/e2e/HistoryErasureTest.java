package io.pinrelay.e2e;

import static io.pinrelay.e2e.Readings.expectValues;
import static io.pinrelay.e2e.Readings.report;
import static io.pinrelay.e2e.client.Dashboards.chart;
import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.device;
import static io.pinrelay.e2e.client.Dashboards.stream;
import static java.time.temporal.ChronoUnit.MINUTES;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryErasureTest extends OnSharedNode {
    private final ObjectNode everything = chart(9, stream(0, "V1"), stream(0, "V2"), stream(1, "V1"));
    private Account account;
    private App app;

    /** Each stream gets a point in a finished minute and one in the open minute, which must not come back later. */
    @BeforeEach
    void recordTwoMinutes() {
        account = account(chart(1, stream(0, "V1")), everything);
        app = account.app();
        for (int value = 1; value <= 2; value++) {
            node.passInto(MINUTES);
            report(account, 0, "vw·1·" + value, "vw·2·" + value);
            report(account, 1, "vw·1·" + value);
        }
        expectValues(app, "1·9·ONE_HOUR", "[[1.0], [1.0], [1.0]]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            61 | 1·1       | [[], [1.0, 2.0], [1.0, 2.0]]
            61 | 1-1·1     | [[1.0, 2.0], [1.0, 2.0], []]
            76 | 1-0       | [[], [], [1.0, 2.0]]
            76 | 1-0·v2·v3 | [[1.0, 2.0], [], [1.0, 2.0]]
            """)
    void erasesWhatItNamesAndNoMore(int command, String body, String left) {
        app.ok(command, body);
        node.passInto(MINUTES);
        expectValues(app, "1·9·ONE_HOUR", left);
        expectValues(app, "1·9·LIVE", left);
    }

    @Test
    void aStarErasesEveryDevice() {
        app.ok(76, "1-*");
        expectAFreshStart();
    }

    @Test
    void historyGoesWithItsDashboard() {
        app.ok(23, "1");
        account.with(dashboard(everything));
        expectAFreshStart();
    }

    @Test
    void historyGoesWithItsDevice() {
        app.ok(44, "1·1");
        app.ask(42, "1·" + device(1));
        node.passInto(MINUTES);
        expectValues(app, "1·9·ONE_HOUR", "[[1.0, 2.0], [1.0, 2.0], []]");
    }

    private void expectAFreshStart() {
        List<String> requests = List.of("1·9·LIVE", "1·9·ONE_HOUR");
        requests.forEach(request -> app.request(60, request, 17));
        report(account, 0, "vw·1·50");
        node.passInto(MINUTES);
        requests.forEach(request -> expectValues(app, request, "[[50.0], [], []]"));
    }
}
