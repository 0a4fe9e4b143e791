package io.pinrelay.routing.mesh;

import com.hazelcast.cluster.Address;
import com.hazelcast.spi.discovery.DiscoveryNode;
import com.hazelcast.spi.discovery.SimpleDiscoveryNode;
import com.hazelcast.spi.discovery.integration.DiscoveryService;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Tells Hazelcast where to look, when it starts and then every second in case of a split. It names only the peers that
 * answer: Hazelcast would spend five seconds on each dead one in turn, and never finish a start beside a frozen one.
 */
final class PeerDiscovery implements DiscoveryService {
    /** What members greet each other with. */
    private static final byte[] GREETING = {'H', 'Z', 'C'};

    private static final int PATIENCE_MILLIS = 1500;

    private volatile Collection<InetSocketAddress> candidates;

    PeerDiscovery(Collection<InetSocketAddress> candidates) {
        this.candidates = candidates;
    }

    void lookAt(Collection<InetSocketAddress> peers) {
        candidates = peers;
    }

    @Override
    public Iterable<DiscoveryNode> discoverNodes() {
        List<CompletableFuture<List<DiscoveryNode>>> calls = candidates.stream()
                .map(peer -> CompletableFuture.supplyAsync(
                        () -> call(peer), task -> new Thread(task, "pinrelay-discovery").start()))
                .toList();
        return calls.stream().flatMap(call -> call.join().stream()).toList();
    }

    /** The peer if it answers, else nothing. */
    private static List<DiscoveryNode> call(InetSocketAddress peer) {
        try (Socket socket = new Socket()) {
            socket.connect(peer, PATIENCE_MILLIS);
            socket.setSoTimeout(PATIENCE_MILLIS);
            socket.getOutputStream().write(GREETING);
            boolean answers = Arrays.equals(socket.getInputStream().readNBytes(GREETING.length), GREETING);
            return answers ? List.of(new SimpleDiscoveryNode(new Address(peer))) : List.of();
        } catch (IOException away) {
            return List.of();
        }
    }

    @Override
    public Map<String, String> discoverLocalMetadata() {
        return Map.of();
    }

    @Override
    public void start() {}

    @Override
    public void destroy() {}
}
