package io.pinrelay.session.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Draft;
import io.pinrelay.core.model.Keys;
import io.pinrelay.core.model.Spec;
import io.pinrelay.protocol.Pin;
import java.util.List;
import org.junit.jupiter.api.Test;

class DashboardDocumentTest {
    @Test
    void whatIsWrittenIsReadBackEqual() {
        Keys keys = new Keys(7, 0);
        String given = """
                {"id":1,"name":"Grüße \\u0000 ☀","isActive":true,"later":{"a":[1,2.5,null]},
                 "widgets":[{"type":"GAUGE","id":9007199254740993,"pinType":"VIRTUAL","pin":1,"frequency":2000},
                            {"type":"NOT_YET_INVENTED","id":2,"empty":""}],
                 "devices":[{"id":0,"name":"Pump"}],"tags":[{"id":100000,"name":"All","deviceIds":[0]}]}
                """;
        Draft draft = new Draft(Draft.create(Spec.parse(given), true, keys, 10).finish(10), keys);
        draft.addDevice(Spec.parse("{\"id\":1}"), false);
        draft.eraseHistory(0, List.of(Pin.named("V1")));
        Dashboard dashboard = draft.finish(20);

        assertThat(DashboardDocument.read(DashboardDocument.write(dashboard))).isEqualTo(dashboard);
    }

    /** Users have documents like this one: it must open for ever. */
    @Test
    void theFirstFormatOpens() {
        Dashboard dashboard = DashboardDocument.read("""
                {"id":1,"createdAt":10,"updatedAt":20,"active":true,"settings":{"name":"Shed","isAppConnectedOn":true},
                 "widgets":[{"type":"BUTTON","id":4,"deviceId":3,"pinType":"DIGITAL","pin":13}],
                 "devices":[{"key":50,"spec":{"id":3},"token":"abc","series":51,"erased":{"1":52}}],
                 "tags":[{"key":53,"spec":{"id":100000,"name":"All","deviceIds":[3]}}]}
                """);

        assertThat(dashboard.active()).isTrue();
        assertThat(dashboard.settings().announcesApps()).isTrue();
        assertThat(dashboard.widget(4).pins()).containsExactly(Pin.named("D13"));
        assertThat(dashboard.device(3).key()).isEqualTo(50);
        assertThat(dashboard.device(3).token()).isEqualTo("abc");
        assertThat(dashboard.device(3).series().of(Pin.named("V1"))).isEqualTo(52 * 1024 + 1);
        assertThat(dashboard.device(3).series().of(Pin.named("A2"))).isEqualTo(51 * 1024 + 514);
        assertThat(dashboard.tag(100_000).deviceIds()).containsExactly(3);
    }
}
