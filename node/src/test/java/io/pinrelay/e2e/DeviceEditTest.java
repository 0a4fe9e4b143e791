package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.device;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.e2e.client.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeviceEditTest extends OnSharedNode {
    @Test
    void whatDescribesADeviceIsKeptAsGiven() {
        App app = account().app();
        ObjectNode device = Json.object("""
                id: 5, name: 'Shed', boardType: 'Raspberry Pi Pico W', connectionType: 'WI_FI', vendor: 'Acme',
                iconName: 'shed', isUserIcon: true""");
        assertThat(app.json(42, "1·" + device).properties()).containsAll(device.properties());
        assertThat(app.json(50, "1·5").properties()).containsAll(device.properties());
    }

    @Test
    void anAppCannotChooseATokenOrAStatus() {
        Account account = account();
        App app = account.app();
        String chosen = "B".repeat(32);
        app.ask(42, "1·" + device(5).put("token", chosen).put("status", "ONLINE"));
        app.ok(43, "1·" + device(0).put("token", chosen).put("status", "ONLINE"));

        assertThat(app.json(45, "1").findValuesAsText("status")).containsOnly("OFFLINE");
        assertThat(app.json(50, "1·0").get("token").asText()).isEqualTo(account.token(0));
        closing(endpoint.device()).request(29, chosen, 9);
    }

    @Test
    void anUpdateLeavesTheConnectionAndItsInfoAlone() {
        Account account = account();
        Device device = account.device(0);
        device.ok(17, "ver·0.6.1·h-beat·10");
        account.app().ok(43, "1·" + device(0).put("name", "Renamed"));
        device.write("vw·1·5");
        account.app().expect(20, 2, "1-0·vw·1·5");
        assertThat(account.app()
                        .json(50, "1·0")
                        .at("/hardwareInfo/blynkVersion")
                        .asText())
                .isEqualTo("0.6.1");
    }

    @Test
    void badAndUnknownDevicesAreRefused() {
        App app = account().app();
        app.request(42, "1·" + device(5).without("boardType"), 2);
        app.request(42, "1·" + device(5).put("name", "n".repeat(51)), 2);
        app.request(43, "1·" + device(5), 11);
        app.request(50, "1·5", 11);
        app.ask(42, "1·" + device(5).put("name", "n".repeat(50)));
    }

    @Test
    void deletingWipesItsValuesAndNoOtherDevices() {
        Account account = account().with(dashboard("id: 2"));
        App app = account.app();
        List.of("1-0", "1-1", "2-0").forEach(target -> app.request(20, target + "·vw·1·5", 7));

        app.ok(44, "1·0");
        app.ask(42, "1·" + device(0));
        assertThat(app.sync("1")).containsExactly("1-1·vw·1·5");
        assertThat(app.sync("2")).containsExactly("2-0·vw·1·5");
    }

    @Test
    void aRefreshMeansDeviceZeroClosesAllItsConnectionsAndKeepsItsValues() {
        Account account = account();
        App app = account.app();
        List<Device> connections = List.of(account.device(0), account.device(0));
        Device other = account.device(1);
        connections.get(0).write("vw·1·5");
        app.drain();

        String token = app.ask(9, "1").text();
        connections.forEach(Device::expectClosed);
        other.expectNothing();
        assertThat(app.drain()).containsExactly(Frame.of(71, 0, "1-0"));
        assertThat(closing(endpoint.device()).login(token).sync("")).containsExactly("vw·1·5");
    }
}
