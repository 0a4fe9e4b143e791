package io.pinrelay.routing.mesh;

import static io.pinrelay.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.testkit.Jvm;
import io.pinrelay.testkit.Shell;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** One node here and two in processes of their own, which can be killed and frozen. */
@ExtendWith(VertxExtension.class)
class MeshFaultTest {
    private static Path keys;

    private final String cluster = UUID.randomUUID().toString();
    private final Remote second = new Remote();
    private final Remote third = new Remote();

    private TestMesh first;

    @BeforeAll
    static void makeKeys(@TempDir Path folder) throws Exception {
        keys = TestMesh.makeKeys(folder.resolve("keys.p12"));
    }

    @BeforeEach
    void formCluster(Vertx vertx) throws Exception {

        first = new TestMesh(vertx, UUID.randomUUID(), TestMesh.freeAddress(), cluster, keys);
        second.start(first.address, third.address);
        third.start(first.address, second.address);
        first.join(List.of(second.address, third.address)).await();
        awaitAllTalking();
    }

    @AfterEach
    void stop() {
        second.process.destroyForcibly();
        third.process.destroyForcibly();
        first.mesh.leave().await();
    }

    @Test
    void nodesThatDieTogetherLeaveNoGhosts() throws Exception {
        second.signal("KILL");
        third.signal("KILL");
        awaitMembers(first.id);
        assertThatThrownBy(() -> first.ask(second.id, "who")).hasMessageContaining("not a member");

        // One comes back where it was, and one elsewhere. A ghost would swallow some of their messages.
        third.address = TestMesh.freeAddress();
        second.start(first.address, third.address);
        third.start(first.address, second.address);
        awaitAllTalking();
        for (int i = 0; i < 20; i++) {
            assertAllTalk();
        }
    }

    @Test
    void isolatedNodesHearAndAreHeardOnceBack() throws Exception {
        third.signal("STOP");
        assertThatThrownBy(() -> first.ask(third.id, "who")).hasMessageMatching("(?i).*time.*");
        awaitMembers(first.id, second.id);
        second.signal("STOP");
        awaitMembers(first.id);

        second.signal("CONT");
        third.signal("CONT");
        awaitAllTalking();
    }

    @Test
    void aNodeStartsBesideFrozenOnes() throws Exception {
        first.mesh.leave().await();
        second.signal("STOP");
        third.signal("STOP");
        first.join(List.of(second.address, third.address)).await();
        assertThat(first.mesh.members()).containsExactly(first.id);

        second.signal("CONT");
        third.signal("CONT");
        awaitAllTalking();
    }

    private void awaitMembers(UUID... ids) {
        await().untilAsserted(() -> assertThat(first.mesh.members()).containsExactlyInAnyOrder(ids));
    }

    private void awaitAllTalking() {
        await().ignoreExceptions().untilAsserted(this::assertAllTalk);
    }

    private void assertAllTalk() {
        List<UUID> all = List.of(first.id, second.id, third.id);
        for (UUID from : all) {
            for (UUID to : all) {
                assertThat(first.ask(from, "ask " + to)).isEqualTo(to.toString());
            }
        }
    }

    private final class Remote {
        final UUID id = UUID.randomUUID();
        InetSocketAddress address = TestMesh.freeAddress();
        Process process;

        void start(InetSocketAddress... peers) throws IOException {
            List<String> arguments =
                    new ArrayList<>(List.of(id.toString(), cluster, keys.toString(), "" + address.getPort()));
            for (InetSocketAddress peer : peers) {
                arguments.add("" + peer.getPort());
            }
            process = Jvm.likeThis(List.of(), TestMesh.class, arguments)
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.INHERIT)
                    .start();
        }

        void signal(String name) {
            Shell.signal(name, process.pid());
        }
    }
}
