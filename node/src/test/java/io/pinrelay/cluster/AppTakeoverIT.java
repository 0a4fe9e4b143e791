package io.pinrelay.cluster;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.pinrelay.cluster.rig.Waiting.eventually;
import static io.pinrelay.cluster.rig.Waiting.firstSuccess;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.Owner;
import io.pinrelay.e2e.BrowserProgram;
import io.pinrelay.e2e.BrowserWindow;
import io.pinrelay.e2e.Grid;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import org.junit.jupiter.api.Test;

class AppTakeoverIT extends OnSharedCluster {
    @Test
    void anOpenPageOutlivesTheDeathOfItsAccountsHome() throws Exception {
        Owner owner = Owner.homedAt(cluster, eu);
        Api api = Api.login(us.endpoint(), owner.credentials().email(), Api.PASSWORD);
        api.post("/dashboards/1/widgets", onPin("DIGIT4_DISPLAY", 2, "V2")).ok();
        try (var chromium = new BrowserProgram();
                var window = new BrowserWindow(chromium.browser(), us.endpoint(), options -> options);
                Device before = owner.device(eu)) {
            var grid = new Grid(window.signedIn(api).open("/dashboards/1"));
            before.write("vw·2·10");
            assertThat(grid.cell(2)).containsText("10");
            grid.withBoard(
                    "board.addEventListener('change', () => board.stale && (window.refused ??= board.write(0, 'V1', ['late'])))");

            eu.kill();

            try (Device after = firstSuccess(() -> owner.device(ap))) {
                after.write("vw·2·20");
                eventually(() -> assertThat(grid.cell(2)).containsText("20"));
                assertThat(grid.state()).hasText("Dev1 is offline");
                assertThat(grid.page().evaluate("refused")).isEqualTo(false);
                assertThat(grid.withBoard("return board.write(0, 'V1', ['now'])"))
                        .isEqualTo(true);
                assertThat(after.drain()).extracting(Frame::text).containsExactly("vw·1·now");
            }
        }
    }
}
