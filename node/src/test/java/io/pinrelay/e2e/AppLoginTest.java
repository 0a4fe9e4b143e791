package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Frame;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class AppLoginTest extends OnSharedNode {
    @Test
    void theTestClientHashesAsTheAppsDo() {
        assertThat(Credentials.of("Alice@example.com", "alice-pass-1").hash())
                .isEqualTo("Mcqrxp8O2v11lXenhcTgGgjVS5X3SysJjk+sRi6f+Tc=");
    }

    @Test
    void theAddressIgnoresCaseAndOnlyItAndTheHashAreNeeded() {
        Credentials credentials = registeredAccount().credentials();
        String shouted = credentials.email().toUpperCase(Locale.ROOT) + "·" + credentials.hash();
        App app = closing(endpoint.app());
        app.request(1, shouted + "·Blynk", 4);
        app.ok(2, shouted);
    }

    @Test
    void anotherAppNameIsAnotherAccount() {
        Credentials credentials = account().credentials();
        String who = credentials.email() + "·" + credentials.hash();
        App app = closing(endpoint.app());
        app.request(2, who + "·iOS·2.27.0·Garden", 3);
        app.ok(1, who + "·Garden");
        app.ok(2, who + "·iOS·2.27.0·Garden");
        assertThat(app.load("")).isEmpty();
    }

    @Test
    void registeringDoesNotLogIn() {
        Credentials credentials = Credentials.fresh();
        App app = closing(endpoint.app());
        app.request(1, credentials.email(), 2);
        app.ok(1, credentials.registration());
        app.send(24, 2, "");
        app.expectClosed();
    }

    @Test
    void framesSentBehindTheLoginAreHandledInOrder() {
        Credentials credentials = Credentials.fresh();
        App app = closing(endpoint.app());
        app.send(
                Frame.of(1, 1, credentials.registration()),
                Frame.of(2, 2, credentials.login()),
                Frame.of(21, 3, "{\"id\":1}" + " ".repeat(2000)),
                Frame.of(49, 4, "1"));
        IntStream.rangeClosed(1, 3).forEach(id -> app.expectStatus(id, 200));
        app.expect(49, 4, "[]");
    }

    @Test
    void fromLoopbackAnAppMayUseThePlainPort() {
        App app = closing(endpoint.plainApp()).login(account().credentials());
        assertThat(app.json(45, "1")).hasSize(2);
    }

    @Test
    void getServerNamesTheHostWithoutAPort() {
        Credentials credentials = emptyAccount().credentials();
        App app = closing(endpoint.app());
        assertThat(app.ask(40, credentials.email() + "·Blynk").text()).isEqualTo(endpoint.host());
        assertThat(app.ask(40, "nobody@example.com·Blynk").text()).isEqualTo(endpoint.host());
    }

    @Test
    void logoutIsAcknowledgedAndClosesThatAppOnly() {
        Account account = emptyAccount();
        App leaving = account.anotherApp();
        leaving.ok(66, "phone-1");
        leaving.expectClosed();
        account.app().expectNothing();
    }

    @Test
    void energyIsPlentifulAndUnknownCommandsAreIgnored() {
        App app = emptyAccount().app();
        assertThat(Integer.parseInt(app.ask(36, "").text())).isGreaterThan(10_000);
        app.send(Frame.of(99, 2, "what·ever"), Frame.response(3, 200));
        app.expectNothing();
    }

    @Test
    void tenWrongPasswordsPauseThatAccountOnly() {
        Credentials credentials = emptyAccount().credentials();
        App app = closing(endpoint.app());
        guess(app, credentials, 10);
        app.request(2, credentials.login(), 1);
        closing(endpoint.app())
                .request(2, credentials.login().toUpperCase(Locale.ROOT).replace("BLYNK", "Blynk"), 1);
        emptyAccount().app().expectNothing();

        node.advanceSeconds(31);
        app = closing(endpoint.app());
        guess(app, credentials, 1);
        app.request(2, credentials.login(), 1);

        node.advanceSeconds(31);
        closing(endpoint.app()).login(credentials);
    }

    @Test
    void guessesMadeAtOnceAreCountedToo() {
        String email = registeredAccount().credentials().email();
        List<App> apps =
                IntStream.range(0, 14).mapToObj(i -> closing(endpoint.app())).toList();
        apps.forEach(app -> app.send(2, 1, email + "·wrong"));
        List<Integer> statuses =
                apps.stream().map(app -> app.receive().status()).toList();
        assertThat(statuses)
                .containsOnly(5, 1)
                .filteredOn(status -> status == 5)
                .hasSizeLessThanOrEqualTo(10);
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "needs a second loopback address")
    void guessesFromOneAddressDoNotLockOutAnother() throws IOException {
        Credentials credentials = emptyAccount().credentials();
        var socket = new Socket();
        socket.bind(new InetSocketAddress("127.0.0.2", 0));
        App guesser = closing(new App(endpoint.connect(socket, endpoint.plainPort())));
        guess(guesser, credentials, 10);
        guesser.request(2, credentials.login(), 1);
        closing(endpoint.app()).login(credentials);
    }

    private static void guess(App app, Credentials credentials, int times) {
        for (int i = 0; i < times; i++) {
            app.request(2, credentials.email() + "·wrong" + i, 5);
        }
    }
}
