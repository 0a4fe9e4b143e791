package io.pinrelay.routing.homes;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.Parser;
import io.pinrelay.routing.mesh.Mesh;
import io.pinrelay.routing.proto.Accounts;
import io.pinrelay.routing.proto.Answer;
import io.pinrelay.routing.proto.Commands;
import io.pinrelay.routing.proto.LeaseId;
import io.pinrelay.routing.proto.Note;
import io.pinrelay.routing.proto.Placed;
import io.pinrelay.routing.rules.Lease;
import io.pinrelay.routing.rules.NodeRecord;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The other nodes, and what is said to them. A single node has none. */
final class Peers {
    private final UUID self;
    private final @Nullable Mesh mesh;

    Peers(UUID self, @Nullable Mesh mesh) {
        this.self = self;
        this.mesh = mesh;
    }

    Future<Void> join(Collection<NodeRecord> nodes, Function<Note, Future<? extends Message>> handler) {
        if (mesh == null) {
            return Future.succeededFuture();
        }
        return mesh.join(
                addresses(nodes.stream().filter(node -> !node.isDown()).toList()),
                message -> handler.apply(decode(Note.parser(), message)).map(Peers::encode));
    }

    /** Nodes that are down are looked for too: one that has yielded stays down until it is found. */
    void lookFor(Collection<NodeRecord> nodes) {
        if (mesh != null) {
            mesh.peers(addresses(nodes));
        }
    }

    Future<Void> leave() {
        return mesh == null ? Future.succeededFuture() : mesh.leave();
    }

    Set<UUID> members() {
        return mesh == null ? Set.of(self) : mesh.members();
    }

    void tellPlaced(Map<String, String> hints) {
        tell(Note.newBuilder().setPlaced(Placed.newBuilder().putAllHints(hints)));
    }

    void tellMissed(Lease lease) {
        tell(Note.newBuilder().setMissed(id(lease)));
    }

    void tellYielded(Lease lease) {
        tell(Note.newBuilder().setYielded(id(lease)));
    }

    /** Gives hints for the accounts that the home has handed over. */
    Future<Map<String, String>> askToRelease(UUID home, Collection<Long> accounts) {
        Note note = Note.newBuilder()
                .setRelease(Accounts.newBuilder().addAllIds(accounts))
                .build();
        return Objects.requireNonNull(mesh)
                .ask(home, encode(note))
                .map(answer -> decode(Placed.parser(), answer).getHintsMap());
    }

    Future<Void> askToStore(UUID peer, byte[] cells) {
        Commands.Builder commands =
                Commands.newBuilder().setHome(self.toString()).setCells(ByteString.copyFrom(cells));
        return exchange(peer, Note.newBuilder().setCommands(commands)).mapEmpty();
    }

    Future<byte[]> call(UUID home, byte[] call) {
        return exchange(home, Note.newBuilder().setCall(ByteString.copyFrom(call)));
    }

    Future<byte[]> inquire(UUID node, byte[] question) {
        return exchange(node, Note.newBuilder().setInquiry(ByteString.copyFrom(question)));
    }

    private Future<byte[]> exchange(UUID node, Note.Builder note) {
        return Objects.requireNonNull(mesh)
                .ask(node, encode(note.build()))
                .map(answer -> decode(Answer.parser(), answer).getBody().toByteArray());
    }

    static Lease lease(LeaseId id) {
        return new Lease(UUID.fromString(id.getNode()), id.getIncarnation(), id.getTerm());
    }

    private static LeaseId.Builder id(Lease lease) {
        return LeaseId.newBuilder()
                .setNode(lease.node().toString())
                .setIncarnation(lease.incarnation())
                .setTerm(lease.term());
    }

    private void tell(Note.Builder note) {
        if (mesh != null) {
            mesh.tellAll(encode(note.build()));
        }
    }

    private List<InetSocketAddress> addresses(Collection<NodeRecord> nodes) {
        return nodes.stream()
                .filter(node -> !node.id().equals(self))
                .map(node -> node.identity().clusterAddress())
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    private static Buffer encode(Message message) {
        return Buffer.buffer(message.toByteArray());
    }

    private static <T> T decode(Parser<T> parser, Buffer message) {
        try {
            return parser.parseFrom(message.getBytes());
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalArgumentException("a peer's message is malformed", e);
        }
    }
}
