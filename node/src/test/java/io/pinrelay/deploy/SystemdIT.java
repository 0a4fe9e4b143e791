package io.pinrelay.deploy;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.InSandbox;
import io.pinrelay.cluster.rig.Pair;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.node.process.Program;
import io.pinrelay.node.process.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class SystemdIT {
    private static final Path UNIT = Machine.CHECKOUT.resolve("deploy/pinrelay.service");

    @Test
    void systemdHasNoComplaint(@TempDir Path folder) throws Exception {
        // The program must exist.
        String unit = Files.readString(UNIT).replace("/opt/pinrelay", Machine.CHECKOUT.toString());
        assertThat(complaints(folder, unit)).isEmpty();
        assertThat(complaints(folder, unit.replace("ProtectHome", "ProtectHone")))
                .contains("ProtectHone");
        assertThat(value("KillMode")).isEqualTo("mixed");
        assertThat(Integer.parseInt(value("TimeoutStopSec"))).isGreaterThan(20);
    }

    /** Of the unit, this takes the command, user, folder, environment and capabilities, but not the other fences. */
    @Test
    @ExtendWith(InSandbox.class)
    void installedFromTheArchiveAsTheDocsSayItRelaysOnPorts80And443() throws Exception {
        Machine machine = new Machine();
        String steps = find("(?s)## systemd.*?```sh\n(.*?)```", Machine.CHECKOUT.resolve("docs/deploy.md"));
        assertThat(machine.run("deploy/package /run/pinrelay.tar.gz"))
                .matches("Wrote /run/pinrelay.tar.gz: .* for (macos )?linux");
        machine.startWithoutBuildTools(steps.replaceAll("(?m)^(sudo systemctl|sudo journalctl).*", "")
                        .replace("sudo ", ""))
                .succeeds();
        machine.run("sed -i -E 's/^#(PINRELAY_(TLS_)?PORTS)/\\1/' /etc/pinrelay.env");

        String capability = value("AmbientCapabilities").replace("CAP_", "+").toLowerCase(Locale.ROOT);
        String asUser = "setpriv --reuid=%1$s --regid=%1$s --init-groups".formatted(value("User"));
        assertThat(machine.startWithoutBuildTools(asUser + " pinrelay --version")
                        .succeeds()
                        .strip())
                .matches("Pinrelay \\d+\\.\\d+\\.\\d+\\S*");
        Program node = machine.startWithoutBuildTools("""
                install -d -m %s -o %s /var/lib/%s
                cd %s
                umask %s
                exec env %s %s --no-new-privs --bounding-set=-all,%s --inh-caps=%<s --ambient-caps=%<s %s
                """.formatted(
                        value("StateDirectoryMode"),
                        value("User"),
                        value("StateDirectory"),
                        value("WorkingDirectory"),
                        value("UMask"),
                        value("Environment"),
                        asUser,
                        capability,
                        value("ExecStart")));
        Greeting greeting = Greeting.in(node::output);

        Endpoint endpoint = new Endpoint("127.0.0.1", 80, 443);
        try (Account admin = Account.login(endpoint, greeting.admin())) {
            String token = admin.with(dashboard(onPin("BUTTON", 1, "V1"))).token(0);
            new Pair(endpoint.device().login(token), endpoint.app().login(admin.credentials()))
                    .relay()
                    .close();
            assertThat(Path.of("/proc/" + node.pid() + "/maps"))
                    .as("the node's memory")
                    .content()
                    .containsPattern("/opt/pinrelay/\\d+\\.aot");
            machine.run("PINRELAY_PORTS=80 /opt/pinrelay/ready");
            assertThat(machine.run("cd /; " + asUser + " pinrelay --settings /etc/pinrelay.env user list"))
                    .contains(admin.credentials().email());
        }
        node.stop();
        assertThat(Path.of("/var/lib/pinrelay/postgres/data"))
                .isDirectoryContaining("glob:**/PG_VERSION")
                .isDirectoryNotContaining("glob:**/postmaster.pid");
    }

    /** A warning leaves the exit status at 0, so all output counts. */
    private static String complaints(Path folder, String unit) throws IOException, InterruptedException {
        Path copy = Files.writeString(folder.resolve(UNIT.getFileName()), unit);
        Program verify = Programs.start(new ProcessBuilder("systemd-analyze", "verify", copy.toString()), folder);
        int status = verify.exitStatus();
        return verify.output() + (status == 0 ? "" : "status " + status);
    }

    private static String value(String key) throws IOException {
        return find("(?m)^" + key + "=(.*)", UNIT);
    }

    private static String find(String regex, Path file) throws IOException {
        Matcher found = Pattern.compile(regex).matcher(Files.readString(file));
        assertThat(found.find()).as("%s in %s", regex, file).isTrue();
        return found.group(1);
    }
}
