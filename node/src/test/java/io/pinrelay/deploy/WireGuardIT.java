package io.pinrelay.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.InSandbox;
import io.pinrelay.node.process.Program;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Brings the example up with wg-quick, which uses wireguard-go where the kernel has no WireGuard. */
@ExtendWith(InSandbox.class)
class WireGuardIT {
    private static final List<String> REGIONS = List.of("EU", "US", "ASIA");

    @Test
    void eachOfThreeMachinesReachesTheOtherTwo() throws Exception {
        Machine machine = new Machine();
        machine.run("ip link add name internet type bridge; ip link set internet up");
        for (int host = 1; host <= 3; host++) {
            machine.addHost("host" + host, "internet", "198.51.100." + host + "/24");
            machine.run("umask 077; wg genkey >/run/key" + host);
        }
        for (int host = 1; host <= 3; host++) {
            // The example is the first machine's. Another's is the same, with the two changing places.
            String config = Files.readString(Machine.CHECKOUT.resolve("deploy/wg0.conf"))
                    .replace("." + host + "/32", ".1/32")
                    .replace("." + host + ":51820", ".1:51820")
                    .replace(".1/24", "." + host + "/24")
                    .replace("PRIVATE_KEY_OF_EU", machine.run("cat /run/key" + host));
            for (int peer = 2; peer <= 3; peer++) {
                String key = machine.run("wg pubkey </run/key" + (peer == host ? 1 : peer));
                config = config.replace("PUBLIC_KEY_OF_" + REGIONS.get(peer - 1), key);
            }
            Files.writeString(Machine.SCRATCH.resolve("wg" + host + ".conf"), config);
            machine.run("ip netns exec host%d wg-quick up %s/wg%1$d.conf".formatted(host, Machine.SCRATCH));
        }

        for (int host = 1; host <= 3; host++) {
            Program server = machine.start(
                    "exec ip netns exec host%d redis-server --bind 10.8.0.%1$d --protected-mode no --save ''"
                            .formatted(host));
            server.awaitOutput("Ready to accept");
            for (int peer : List.of(host % 3 + 1, (host + 1) % 3 + 1)) {
                assertThat(machine.run("ip netns exec host%d redis-cli -h 10.8.0.%d ping".formatted(peer, host)))
                        .isEqualTo("PONG");
            }
        }
    }
}
