package io.pinrelay.routing.mesh;

import static io.pinrelay.testkit.Patience.await;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import io.pinrelay.core.StartFailure;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetClientOptions;
import io.vertx.junit5.VertxExtension;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(VertxExtension.class)
class HazelcastMeshTest {
    private static Path keys;
    private static Path otherKeys;

    private final String cluster = UUID.randomUUID().toString();
    private final List<TestMesh> nodes = new ArrayList<>();
    private Vertx vertx;

    @BeforeAll
    static void makeKeys(@TempDir Path folder) throws Exception {
        keys = TestMesh.makeKeys(folder.resolve("ours.p12"));
        otherKeys = TestMesh.makeKeys(folder.resolve("theirs.p12"));
    }

    @BeforeEach
    void keep(Vertx vertx) {
        this.vertx = vertx;
    }

    @AfterEach
    void leave() {
        nodes.forEach(node -> node.mesh.leave().await());
    }

    @Test
    void membersAskAndTellEachOther() {
        TestMesh a = joined();
        TestMesh b = joined(a.address);
        TestMesh c = joined(a.address, b.address);
        awaitCluster(a, b, c);

        assertThat(a.ask(c.id, "who")).isEqualTo(c.id.toString());
        assertThatThrownBy(() -> a.ask(b.id, "fail")).hasMessageContaining("as asked");
        assertThatThrownBy(() -> a.ask(UUID.randomUUID(), "who")).hasMessageContaining("not a member");

        a.mesh.tellAll(Buffer.buffer("news"));
        await().until(() -> b.heard.contains("news") && c.heard.contains("news"));
        assertThat(a.heard).doesNotContain("news");
    }

    @Test
    void handlersAndAnswersRunOnTheCallersContext() {
        TestMesh a = node(cluster);
        Context context = vertx.getOrCreateContext();
        List<Context> seen = new ArrayList<>();
        Promise<Void> done = Promise.promise();
        context.runOnContext(_ -> a.mesh.join(List.of(), message -> {
                    seen.add(Vertx.currentContext());
                    return Future.succeededFuture(message);
                })
                .andThen(joined -> seen.add(Vertx.currentContext()))
                .compose(joined -> a.mesh.ask(a.id, Buffer.buffer()))
                .andThen(answer -> seen.add(Vertx.currentContext()))
                .<Void>mapEmpty()
                .onComplete(done));
        done.future().await();
        assertThat(seen).containsExactly(context, context, context);
    }

    @Test
    void nodesThatStartedApartMergeWhenTheyLearnOfEachOther() {
        TestMesh a = joined();
        TestMesh b = joined();
        List<InetSocketAddress> dead =
                Stream.generate(TestMesh::freeAddress).limit(20).toList();
        a.mesh.peers(Stream.concat(dead.stream(), Stream.of(b.address)).toList());
        b.mesh.peers(Stream.concat(dead.stream(), Stream.of(a.address)).toList());

        awaitCluster(a, b);
        assertThat(a.ask(b.id, "ask " + a.id)).isEqualTo(a.id.toString());
    }

    @Test
    void aNodeLeavesAndJoinsAgain() {
        TestMesh a = joined();
        TestMesh b = joined(a.address);
        awaitCluster(a, b);
        assertThat(b.ask(a.id, "ask " + b.id)).isEqualTo(b.id.toString());

        a.mesh.leave().await();
        assertThat(a.mesh.members()).containsExactly(a.id);
        awaitCluster(b);

        a.join(List.of(b.address)).await();
        awaitCluster(a, b);
        assertThat(b.ask(a.id, "ask " + b.id)).isEqualTo(b.id.toString());
    }

    @Test
    void startsHazelcastAgainIfItEndsItself() {
        TestMesh a = joined();
        TestMesh b = joined(a.address);
        hazelcastOf(b).getLifecycleService().terminate();

        await().ignoreExceptions()
                .until(() -> hazelcastOf(b).getCluster().getMembers().size() == 2
                        && a.ask(b.id, "ask " + a.id).equals(a.id.toString()));
    }

    @Test
    void aMemberWhoseBusIsOutOfReachDoesNotCount() {
        TestMesh a = joined();
        TestMesh b = new TestMesh(vertx, UUID.randomUUID(), TestMesh.freeAddress(), cluster, otherKeys);
        nodes.add(b);
        b.join(List.of(a.address)).await();

        await().until(() -> hazelcastOf(a).getCluster().getMembers().size() == 2);
        awaitCluster(a);
        assertThat(hazelcastOf(a).getCluster().getMembers()).hasSize(2);
    }

    @Test
    void anotherDatabasesNodeStaysOut() {
        TestMesh a = joined();
        TestMesh outsider = node("another");
        outsider.join(List.of(a.address)).await();

        assertThat(a.mesh.members()).containsExactly(a.id);
        assertThat(outsider.mesh.members()).containsExactly(outsider.id);
    }

    @Test
    void theBusRefusesStrangers() throws Exception {
        TestMesh a = joined();

        assertThat(busAnswers(a, tls().setKeyCertOptions(TestMesh.store(keys)))).isTrue();
        assertThat(busAnswers(a, new NetClientOptions())).isFalse();
        assertThat(busAnswers(a, tls())).isFalse();
        assertThat(busAnswers(a, tls().setKeyCertOptions(TestMesh.store(otherKeys))))
                .isFalse();
    }

    @Test
    void hazelcastDeserializesOnlyWhatItNeeds() {
        var map = hazelcastOf(joined()).getMap("test");
        map.set("allowed", new IllegalStateException("with a stack trace"));
        map.set("other", URI.create("urn:example"));

        assertThat(map.get("allowed")).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> map.get("other")).hasMessageContaining("not allowed");

        record Reflected(int number) {}
        assertThatThrownBy(() -> map.set("reflected", new Reflected(1)))
                .hasStackTraceContaining("zero configuration Compact");
    }

    @Test
    void aPortThatIsTakenIsNamed() throws Exception {
        for (int offset : List.of(0, 1)) {
            TestMesh a = node(cluster);
            try (ServerSocket taken = new ServerSocket(a.address.getPort() + offset, 1, a.address.getAddress())) {
                assertThatThrownBy(() -> a.join(List.of()).await())
                        .isInstanceOf(StartFailure.class)
                        .hasMessageContaining(":" + taken.getLocalPort());
            }
        }
    }

    private static NetClientOptions tls() {
        return new NetClientOptions().setSsl(true).setTrustAll(true).setHostnameVerificationAlgorithm("");
    }

    /** Whether the bus answers a ping in its wire format, rather than hanging up. */
    private boolean busAnswers(TestMesh node, NetClientOptions options) throws Exception {
        // Version, codec and kind; then no address, reply address, sender or headers.
        Buffer ping = Buffer.buffer(new byte[] {2, 1, 0})
                .appendInt(0)
                .appendInt(0)
                .appendInt(0)
                .appendInt(4);
        Promise<Boolean> answered = Promise.promise();
        NetClient client = vertx.createNetClient(options);
        client.connect(node.address.getPort() + 1, "127.0.0.1")
                .onComplete(
                        socket -> socket.handler(data -> {
                                    if (data.equals(Buffer.buffer(new byte[] {1}))) {
                                        answered.tryComplete(true);
                                    }
                                })
                                .exceptionHandler(alert -> {})
                                .closeHandler(closed -> answered.tryComplete(false))
                                .write(Buffer.buffer().appendInt(ping.length()).appendBuffer(ping)),
                        refused -> answered.tryComplete(false));
        try {
            return answered.future().await(30, SECONDS);
        } finally {
            client.close().await();
        }
    }

    private TestMesh node(String clusterName) {
        TestMesh node = new TestMesh(vertx, UUID.randomUUID(), TestMesh.freeAddress(), clusterName, keys);
        nodes.add(node);
        return node;
    }

    private TestMesh joined(InetSocketAddress... peers) {
        TestMesh node = node(cluster);
        node.join(List.of(peers)).await();
        return node;
    }

    /** The search fails if it meets an instance of another test that is just ending. */
    private static HazelcastInstance hazelcastOf(TestMesh node) {
        return await().pollDelay(Duration.ZERO)
                .ignoreExceptions()
                .until(
                        () -> Hazelcast.getAllHazelcastInstances().stream()
                                .filter(instance -> instance.getCluster()
                                        .getLocalMember()
                                        .getSocketAddress()
                                        .equals(node.address))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    /** A node is a member before its bus has been reached, so this waits for both. */
    private static void awaitCluster(TestMesh... members) {
        List<UUID> ids = Stream.of(members).map(member -> member.id).toList();
        await().ignoreExceptions().untilAsserted(() -> {
            for (TestMesh member : members) {
                assertThat(member.mesh.members()).containsExactlyInAnyOrderElementsOf(ids);
                ids.forEach(id -> assertThat(member.ask(id, "who")).isEqualTo(id.toString()));
            }
        });
    }
}
