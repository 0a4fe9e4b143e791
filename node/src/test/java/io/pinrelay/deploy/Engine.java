package io.pinrelay.deploy;

import static io.pinrelay.cluster.rig.Waiting.since;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.deploy.ComposeFile.Service;
import io.pinrelay.node.process.Program;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Runs a compose file without Docker. Each service is a process with a network and mounts of its own, so its command,
 * settings, addresses and paths are the file's, unchanged. As with Docker, a connection to a published port reaches it
 * from the bridge's address, which is not loopback.
 */
final class Engine {
    private final Machine machine;
    private final ComposeFile file;
    private final Map<String, Image> images = new HashMap<>();
    private final Map<String, Program> running = new LinkedHashMap<>();

    Engine(Machine machine, ComposeFile file) throws InterruptedException {
        this.machine = machine;
        this.file = file;
        machine.run("""
                ip link add name bridge0 type bridge
                ip address add %s1/24 dev bridge0
                ip link set bridge0 up
                echo 1 >/proc/sys/net/ipv4/conf/all/route_localnet
                printf '127.0.0.1 localhost %%s\\n' "$HOSTNAME" >/etc/hosts
                nft 'table ip engine {
                    chain published { type nat hook output priority -100; }
                    chain leaving { type nat hook postrouting priority 100; ip saddr 127.0.0.1 oifname bridge0 masquerade; }
                }'
                """.formatted(file.network()));
        int spare = 128;
        for (Service service : file.services()) {
            connect(
                    service,
                    service.config().at("/networks/default/ipv4_address").asText(file.network() + spare++));
        }
    }

    /** Like {@code up --wait}: starts these services and those that they depend on, or else all. */
    void up(String... names) throws IOException, InterruptedException {
        List<Service> wanted = names.length == 0
                ? file.services()
                : List.of(names).stream().map(file::service).toList();
        for (Service service : wanted) {
            start(service);
        }
        wanted.stream().filter(service -> !service.healthCheck().isEmpty()).forEach(this::awaitHealthy);
    }

    /** Stops all services, each before those that it depends on. */
    void down() throws InterruptedException {
        while (!running.isEmpty()) {
            List<String> needed = running.keySet().stream()
                    .flatMap(name -> file.service(name).dependencies().keySet().stream())
                    .toList();
            stop(running.keySet().stream()
                    .filter(name -> !needed.contains(name))
                    .toList());
        }
    }

    /** Each must end cleanly within its grace period. */
    private void stop(Collection<String> names) throws InterruptedException {
        long start = System.nanoTime();
        for (String name : names) {
            if (running.get(name).isAlive()) {
                machine.run("kill -%s %d"
                        .formatted(
                                imageOf(file.service(name)).stopSignal(),
                                running.get(name).pid()));
            }
        }
        for (String name : names) {
            Program program = running.remove(name);
            // Kafka leaves the status that the JVM gives for SIGTERM.
            assertThat(program.exitStatus()).as(program::output).isIn(0, name.equals("kafka") ? 143 : 0);
            assertThat(program.output()).doesNotContain("Could not stop");
            assertThat(since(start)).as(name).isLessThan(file.service(name).stopGrace());
        }
    }

    Program exec(String name, String... command) {
        return inContainer(file.service(name), List.of(command));
    }

    boolean isHealthy(String name) throws InterruptedException {
        Service service = file.service(name);
        return inContainer(service, service.healthCheck()).exitStatus() == 0;
    }

    Program process(String name) {
        return running.get(name);
    }

    String logs() {
        return running.values().stream().map(Program::output).collect(Collectors.joining());
    }

    private void connect(Service service, String address) throws InterruptedException {
        machine.addHost(service.name(), "bridge0", address + "/24");
        machine.run("echo %s %s >>/etc/hosts".formatted(address, service.name()));
        for (JsonNode port : service.list("ports")) {
            machine.run("nft add rule ip engine published ip daddr %s tcp dport %s dnat to %s:%s"
                    .formatted(text(port, "host_ip"), text(port, "published"), address, text(port, "target")));
        }
    }

    private void start(Service service) throws IOException, InterruptedException {
        if (running.containsKey(service.name())) {
            return;
        }
        List<String> needs =
                service.dependencies().keySet().stream().filter(file::has).toList();
        for (String need : needs) {
            start(file.service(need));
        }
        for (String need : needs) {
            switch (service.dependencies().get(need)) {
                case "service_healthy" -> awaitHealthy(file.service(need));
                case "service_completed_successfully" -> running.get(need).succeeds();
                default -> throw new AssertionError(service.name() + " does not wait for " + need);
            }
        }
        if (!images.containsKey(imageName(service))) {
            images.put(
                    imageName(service),
                    service.isPinrelay()
                            ? Image.built(machine, Machine.CHECKOUT.resolve(imageName(service)))
                            : Image.standInFor(imageName(service)));
        }
        for (JsonNode volume : service.list("volumes")) {
            // A new volume gets the owner that its place has in the image.
            machine.run("""
                    mkdir -p %2$s
                    [ -d %1$s ] || { mkdir %1$s; chown --reference=%2$s %1$s; chmod --reference=%2$s %1$s; }
                    """.formatted(folderOf(volume), text(volume, "target")));
        }
        List<String> command = new ArrayList<>(imageOf(service).entrypoint());
        command.addAll(service.command());
        running.put(service.name(), inContainer(service, command));
    }

    private void awaitHealthy(Service service) {
        Program program = running.get(service.name());
        await("the health of " + service.name())
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(500))
                .atMost(Program.PATIENCE.multipliedBy(2))
                .failFast(
                        () -> assertThat(program.isAlive()).as(program::output).isTrue())
                .until(() -> isHealthy(service.name()));
    }

    private Program inContainer(Service service, List<String> command) {
        Image image = imageOf(service);
        StringBuilder script = new StringBuilder("cd /\n");
        for (JsonNode volume : service.list("volumes")) {
            String mode = volume.path("read_only").asBoolean() ? "ro" : "rw";
            script.append("mount --bind -o %s %s %s\n".formatted(mode, folderOf(volume), text(volume, "target")));
        }
        script.append(
                "exec setpriv --reuid=%s --clear-groups".formatted(image.user().replace(":", " --regid=")));
        if (service.config().path("cap_drop").toString().contains("ALL")) {
            script.append(" --bounding-set=-all --no-new-privs");
        }
        List<String> words = new ArrayList<>(List.of("nsenter", "--net=/run/netns/" + service.name()));
        words.addAll(List.of("unshare", "--mount", "bash", "-ec", script + " \"$@\"", "container"));
        words.addAll(command);
        Map<String, String> environment = new HashMap<>(image.environment());
        environment.putAll(service.environment());
        return machine.start(environment, words);
    }

    private Image imageOf(Service service) {
        return images.get(imageName(service));
    }

    private static String imageName(Service service) {
        return service.config()
                .at(service.isPinrelay() ? "/build/dockerfile" : "/image")
                .asText();
    }

    private static String folderOf(JsonNode volume) {
        return Machine.SCRATCH + "/volume-" + text(volume, "source");
    }

    private static String text(JsonNode object, String key) {
        return object.required(key).asText();
    }
}
