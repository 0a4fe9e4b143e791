package io.pinrelay.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import org.junit.jupiter.api.Test;

class AppDrainTest extends OnClusterBrowser {
    @Test
    void anOpenPageFollowsItsAccountToAnotherNode() {
        Account account = account(onPin("DIGIT4_DISPLAY", 1, "V1"));
        account.device(0).write("vw·1·10");
        var grid = new Grid(open(account, "/dashboards/1"));
        assertThat(grid.cell(1)).containsText("10");

        drainHome();
        Device device = closing(other.endpoint().device().login(account.token(0)));
        device.write("vw·1·20");

        assertThat(grid.cell(1)).containsText("20");
        assertThat(grid.state()).hasText("Dev1 is offline");
        assertThat(grid.withBoard("return board.write(0, 'V2', ['on'])")).isEqualTo(true);
        assertThat(device.receive().text()).isEqualTo("vw·2·on");
    }
}
