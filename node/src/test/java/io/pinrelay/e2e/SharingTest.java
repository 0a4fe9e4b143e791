package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.chart;
import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.stream;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Device;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Guests come in by the node that is not the account's home. */
class SharingTest extends OnSharedCluster {
    @Test
    void aGuestFollowsAndControlsTheDashboard() {
        Account owner = account(onPin("SLIDER", 1, "V1"), chart(2, stream(0, "V2")));
        App guest = guest(owner, share(owner));

        Device device = owner.device(0);
        guest.expect(4, 1, "1-0");
        device.send(20, 2, "vw·2·21.5");
        guest.expect(20, 2, "1-0·vw·2·21.5");
        owner.app().expect(20, 2, "1-0·vw·2·21.5");
        owner.app().send(20, 3, "1-0·vw·1·7");
        guest.expect(25, 3, "1-0·vw·1·7");
        device.expect(20, 3, "vw·1·7");
        guest.send(20, 4, "1-0·vw·1·8");
        device.expect(20, 4, "vw·1·8");
        owner.app().expect(25, 4, "1-0·vw·1·8");

        assertThat(guest.sync("1")).contains("1-0·vw·1·8", "1-0·vw·2·21.5");
        guest.ask(60, "1·2·LIVE");
        owner.app().send(8, 5, "");
        guest.expect(8, 5, "1");
    }

    @Test
    void aGuestHearsAndReachesNothingOfOtherDashboards() {
        Account owner = account().with(dashboard("id: 2", chart(1, stream(0, "V1"))));
        App guest = guest(owner, share(owner));

        Device elsewhere = owner.device(2, 0);
        elsewhere.send(20, 2, "vw·1·5");
        elsewhere.hangUp();
        owner.app().expect(20, 2, "2-0·vw·1·5");
        owner.app().expect(71, 0, "2-0");

        guest.expectNothing();
        guest.request(20, "2-0·vw·1·6", 6);
        guest.request(20, "2·vu·200000·1", 6);
        guest.request(24, "2", 6);
        guest.request(25, "2", 6);
        guest.request(45, "2", 6);
        guest.request(60, "2·1·LIVE", 6);
        assertThat(guest.load("").findValues("dashBoards").get(0)).hasSize(1);
    }

    @Test
    void aGuestMaySendNoOtherCommand() {
        Account owner = account(onPin("SLIDER", 1, "V1"));
        App guest = guest(owner, share(owner));
        JsonNode before = owner.app().load("");
        Set<Integer> allowed = Set.of(1, 2, 6, 20, 24, 25, 27, 32, 45, 60, 66);

        IntStream.range(1, 100)
                .filter(command -> !allowed.contains(command))
                .forEach(command -> guest.request(command, "1·0", 6));

        assertThat(owner.app().load("")).isEqualTo(before);
    }

    @Test
    void aGuestIsShownNoSecret() {
        Account owner = account(
                onPin(
                        "WEBHOOK",
                        1,
                        "V1",
                        "url: 'https://example.com/secret', headers: [{name: 'Key', value: 'secret'}], body: 'secret'"),
                widget("NOTIFICATION", 2, "androidTokens: {phone: 'secret'}, iOSTokens: {phone: 'secret'}"),
                widget("EMAIL", 3, "to: 'secret@example.com'"),
                widget(
                        "DEVICE_TILES",
                        4,
                        "templates: [{widgets: [{type: 'WEBHOOK', url: 'https://example.com/secret'}]}]"));
        owner.device(0);
        String token = share(owner);
        App guest = guest(owner, token);

        for (JsonNode shown : List.of(guest.load(""), guest.load("1"), guest.json(45, "1"))) {
            assertThat(shown.toString())
                    .contains("boardType")
                    .doesNotContain("secret", token, owner.token(0), owner.token(1), "127.0.0.1");
        }
        assertThat(owner.app().load("1").path("sharedToken").asText()).isEqualTo(token);
    }

    @Test
    void whileSharingIsOffGuestsHearNothingAndNoneComesIn() {
        Account owner = account();
        Device device = owner.device(0);
        String token = share(owner);
        App guest = guest(owner, token);

        owner.app().send(38, 2, "1·{\"isShared\":false}");
        guest.expect(26, 1, "1·off");
        device.write("vw·1·5");

        guest.expectNothing();
        guest.request(25, "1", 6);
        guest.request(24, "", 6);
        closing(endpoint.app()).request(32, owner.credentials().email() + "·" + token, 6);
        owner.app().send(26, 3, "1·on");
        guest.expect(26, 3, "1·on");
        assertThat(guest.sync("1")).containsExactly("1-0·vw·1·5");
    }

    @Test
    void aNewTokenTurnsGuestsAway() {
        Account owner = account();
        String token = share(owner);
        App guest = guest(owner, token);

        owner.app().send(31, 9, "1");

        guest.expectStatus(9, 6);
        guest.expectClosed();
        String next = owner.app().receive().text();
        App again = closing(other.endpoint().app());
        again.request(32, owner.credentials().email() + "·" + token, 6);
        again.request(32, "nobody@example.com·" + next, 6);
        again.ok(32, owner.credentials().email() + "·" + next);
        owner.app().ok(23, "1");
        again.expectClosed();
    }

    @Test
    void theTokenIsKeptWhenTheAccountMoves() {
        Account owner = account();
        String token = share(owner);
        App guest = guest(owner, token);

        drainHome();

        guest.expectClosed();
        assertThat(guest(owner, token).load("1").path("isShared").asBoolean()).isTrue();
    }

    @Test
    void theTokenTellsWhichOfAnAddressesAccountsIsShared() {
        Account usual = account("name: 'Usual'");
        Credentials user = usual.credentials();
        App branded = closing(endpoint.app());
        branded.ok(1, user.email() + "·" + user.hash() + "·Greenhouse");
        branded.ok(2, user.email() + "·" + user.hash() + "·Android·2.27.0·Greenhouse");
        branded.ok(21, dashboard("name: 'Branded'").toString());
        branded.ok(26, "1·on");

        assertThat(guest(usual, branded.ask(30, "1").text())
                        .load("1")
                        .path("name")
                        .asText())
                .isEqualTo("Branded");
        assertThat(guest(usual, share(usual)).load("1").path("name").asText()).isEqualTo("Usual");
    }

    private static String share(Account owner) {
        owner.app().ok(26, "1·on");
        return owner.app().ask(30, "1").text();
    }

    private App guest(Account owner, String token) {
        App guest = closing(other.endpoint().app());
        guest.ok(32, owner.credentials().email() + "·" + token);
        return guest;
    }
}
