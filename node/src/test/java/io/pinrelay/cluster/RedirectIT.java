package io.pinrelay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.Cluster;
import io.pinrelay.cluster.rig.Member;
import io.pinrelay.cluster.rig.Owner;
import io.pinrelay.cluster.rig.Pair;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.AppWebSocket;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Nodes with public hosts. The names lead nowhere: a test plays DNS by choosing the node that it dials. */
class RedirectIT {
    private static final String LONGEST_HOST = "u".repeat(19) + ".example.com";

    private static Cluster cluster;
    private static Member eu;
    private static Member us;
    private static Member tooLong;
    private static Member nineBytes;

    @BeforeAll
    static void start() throws IOException {
        cluster = new Cluster("redirect");
        eu = cluster.eu.with("PUBLIC_HOST", "eu.example.com");
        us = cluster.us.with("PUBLIC_HOST", LONGEST_HOST).with("PUBLIC_PORTS", "8442,8441");
        tooLong = cluster.ap.with("PUBLIC_HOST", "a" + LONGEST_HOST);
        nineBytes = cluster.add("sa", "sa").with("PUBLIC_HOST", "s.test").with("PUBLIC_PORTS", "80,443");
        cluster.start();
    }

    @BeforeEach
    void mend() throws IOException {
        cluster.mend();
    }

    @AfterAll
    static void stop() throws IOException {
        cluster.close();
    }

    @Test
    void theRedirectNamesThePortOfTheDevicesTransport() {
        Owner owner = Owner.homedAt(cluster, eu);
        assertRedirected(
                us.endpoint().device(),
                owner.token(),
                "eu.example.com·" + eu.endpoint().plainPort());
        assertRedirected(
                us.endpoint().tlsDevice(),
                owner.tokens().get(1),
                "eu.example.com·" + eu.endpoint().tlsPort());
        owner.meet(eu, us).close();
    }

    @Test
    void publicPortsReplaceTheNodesOwn() {
        Owner owner = Owner.homedAt(cluster, us);
        assertRedirected(eu.endpoint().device(), owner.token(), LONGEST_HOST + "·8442");
        assertRedirected(eu.endpoint().tlsDevice(), owner.tokens().get(1), LONGEST_HOST + "·8441");
    }

    @Test
    void aHostOf32CharactersIsTunnelledTo() {
        Owner.homedAt(cluster, tooLong).meet(eu, us).close();
    }

    @Test
    void aBodyOfNineBytesIsNeverSent() {
        Owner owner = Owner.homedAt(cluster, nineBytes);
        owner.meet(eu, us).close();
        assertRedirected(eu.endpoint().tlsDevice(), owner.tokens().get(1), "s.test·443");
    }

    @Test
    void anAppIsToldItsHomeAndIsTunnelledIfItStays() {
        Owner owner = Owner.homedAt(cluster, eu);
        App app = us.endpoint().app();
        assertThat(app.ask(40, owner.credentials().email() + "·Blynk").text()).isEqualTo("eu.example.com");
        try (var pair = new Pair(owner.device(eu), app.login(owner.credentials()))) {
            pair.relay();
        }
    }

    @Test
    void anAppBehindAProxyIsNotToldToGoPastIt() {
        Owner owner = Owner.homedAt(cluster, eu);
        try (App app = new App(new AppWebSocket(us.endpoint().tlsSocket(), "X-Forwarded-For: 192.0.2.1"))) {
            assertThat(app.ask(40, owner.credentials().email() + "·Blynk").text())
                    .isEqualTo(LONGEST_HOST);
        }
    }

    @Test
    void aNameRepointedAtAPeerCausesNoLoop() {
        Owner owner = Owner.homedAt(cluster, eu);
        String home = "eu.example.com·" + eu.endpoint().plainPort();
        assertRedirected(tooLong.endpoint().device(), owner.token(), home);

        // From here on eu.example.com leads to us, which may send the device there once, but not again.
        try (Device device = us.endpoint().device()) {
            assertThat(device.request(29, owner.token()).text()).isIn(home, "");
        }
        owner.meet(us, tooLong).close();
        owner.meet(us, eu).close();
        assertThat(owner.home()).isEqualTo(eu);
    }

    @Test
    void aDrainRedirectsAConnectedDeviceAndItsNextLogin() throws Exception {
        Member drained = tooLong;
        Owner owner = Owner.homedAt(cluster, drained);
        try (Device device = drained.endpoint().tlsDevice().login(owner.token())) {
            us.command("node", "drain", drained.name()).succeeds();

            String home = Map.of(
                            eu,
                            "eu.example.com·" + eu.endpoint().tlsPort(),
                            us,
                            LONGEST_HOST + "·8441",
                            nineBytes,
                            "s.test·443")
                    .get(owner.home());
            assertThat(device.untilClosed()).singleElement().satisfies(frame -> {
                assertThat(frame.command()).isEqualTo(41);
                assertThat(frame.text()).isEqualTo(home);
            });
            assertRedirected(drained.endpoint().tlsDevice(), owner.token(), home);
            owner.meet(owner.home(), eu).close();
        } finally {
            drained.stop();
        }
    }

    private static void assertRedirected(Device device, String token, String target) {
        device.send(29, 77, token);
        assertThat(device.untilClosed()).containsExactly(Frame.of(41, 77, target));
    }
}
