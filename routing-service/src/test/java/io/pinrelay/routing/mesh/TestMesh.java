package io.pinrelay.routing.mesh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.testkit.FreePorts;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PfxOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A mesh on loopback. It answers with its id, and passes "ask ID" on to that node. */
final class TestMesh {
    final UUID id;
    final InetSocketAddress address;
    final Mesh mesh;
    final Queue<String> heard = new ConcurrentLinkedQueue<>();

    TestMesh(Vertx vertx, UUID id, InetSocketAddress address, String cluster, Path keys) {
        this.id = id;
        this.address = address;
        mesh = new HazelcastMesh(vertx, new MeshSettings(id, address, cluster, store(keys), store(keys)));
    }

    /** Runs one in a process of its own, until its input ends. Arguments: id, cluster, keys, port, peers' ports. */
    public static void main(String[] args) throws IOException {
        List<InetSocketAddress> addresses = Arrays.stream(args, 3, args.length)
                .map(port -> loopback(Integer.parseInt(port)))
                .toList();
        new TestMesh(Vertx.vertx(), UUID.fromString(args[0]), addresses.get(0), args[1], Path.of(args[2]))
                .join(addresses.subList(1, addresses.size()));
        System.in.readAllBytes();
        System.exit(0);
    }

    Future<Void> join(List<InetSocketAddress> peers) {
        return mesh.join(peers, message -> {
            String text = message.toString();
            heard.add(text);
            if (text.startsWith("ask ")) {
                return mesh.ask(UUID.fromString(text.substring(4)), Buffer.buffer("who"));
            }
            return text.equals("fail")
                    ? Future.failedFuture("as asked")
                    : Future.succeededFuture(Buffer.buffer("" + id));
        });
    }

    String ask(UUID node, String message) {
        return mesh.ask(node, Buffer.buffer(message)).await().toString();
    }

    static PfxOptions store(Path keys) {
        return new PfxOptions().setPath(keys.toString()).setPassword("password");
    }

    /** A certificate that is its own authority. All have one name, so only the signature tells them apart. */
    static Path makeKeys(Path file) throws Exception {
        List<String> command = new ArrayList<>(List.of(program("keytool"), "-keystore", file.toString()));
        command.addAll(List.of("-genkeypair -keyalg EC -alias node -dname CN=node -storepass password".split(" ")));
        Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
        assertThat(keytool.waitFor()).as(output).isZero();
        return file;
    }

    static String program(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    /** Two free ports in a row, below those that the system gives to outgoing connections. */
    static InetSocketAddress freeAddress() {
        return loopback(FreePorts.take(2));
    }

    private static InetSocketAddress loopback(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }
}
