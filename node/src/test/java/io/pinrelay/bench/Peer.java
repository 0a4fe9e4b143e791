package io.pinrelay.bench;

import static io.pinrelay.testkit.Patience.await;
import static java.util.Collections.nCopies;

import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.node.process.Program;
import io.pinrelay.node.process.Programs;
import io.pinrelay.testkit.FreePorts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A server to compare with, which only forwards. */
final class Peer implements Server {
    private final String name;
    private final String protocol;
    private final Endpoint endpoint;
    private final Proc process;
    private int accounts;

    private Peer(Lab lab, String name, String protocol, int plainPort, int tlsPort, String... command) {
        this.name = name;
        this.protocol = protocol;
        endpoint = new Endpoint("127.0.0.1", plainPort, tlsPort);
        List<String> pinned = new ArrayList<>(List.of("taskset", "-c", Lab.SERVER_CORE));
        pinned.addAll(List.of(command));
        Program program = Programs.start(new ProcessBuilder(pinned), lab.folder);
        lab.atEnd(() -> ProcessHandle.of(program.pid()).ifPresent(ProcessHandle::destroyForcibly));
        process = Proc.of(program.pid());
        await().failFast(name + " did not start", () -> !program.isAlive())
                .ignoreException(UncheckedIOException.class)
                .untilAsserted(() -> endpoint.plainSocket().close());
    }

    /** The least that a relay can do: {@code bench/floor.c}. */
    static Peer floor(Lab lab) {
        int port = FreePorts.take(2);
        return new Peer(
                lab,
                "floor",
                "floor",
                port,
                port + 1,
                Lab.tool("floor"),
                "" + port,
                "" + (port + 1),
                lab.certificate.toString(),
                lab.key.toString());
    }

    static Peer mosquitto(Lab lab) throws IOException {
        int port = FreePorts.take(2);
        String settings = """
                user %s
                allow_anonymous true
                connection_messages false
                set_tcp_nodelay true
                max_queued_messages 100000
                listener %d 127.0.0.1
                certfile %s
                keyfile %s
                listener %d 127.0.0.1
                """.formatted(System.getProperty("user.name"), port + 1, lab.certificate, lab.key, port);
        return new Peer(lab, "Mosquitto", "mqtt", port, port + 1, "mosquitto", "-c", file(lab, settings));
    }

    static Peer nats(Lab lab) throws IOException {
        int port = FreePorts.take(1);
        String settings = """
                listen: 127.0.0.1:%d
                allow_non_tls: true
                tls { cert_file: "%s", key_file: "%s" }
                """.formatted(port, lab.certificate, lab.key);
        return new Peer(lab, "NATS", "nats", port, port, "nats-server", "-c", file(lab, settings));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String protocol() {
        return protocol;
    }

    @Override
    public Endpoint endpoint() {
        return endpoint;
    }

    @Override
    public List<Tenant> enrol(Shape shape) {
        return Stream.generate(() -> new Tenant(accounts++, "-", "-", nCopies(shape.devices(), "-")))
                .limit(shape.accounts())
                .toList();
    }

    @Override
    public double cpuSeconds() {
        return process.cpuSeconds();
    }

    private static String file(Lab lab, String text) throws IOException {
        return Files.writeString(Files.createTempFile(lab.folder, "peer", ".conf"), text)
                .toString();
    }
}
