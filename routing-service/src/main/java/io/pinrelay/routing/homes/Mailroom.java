package io.pinrelay.routing.homes;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import io.pinrelay.core.placement.Tenants;
import io.pinrelay.routing.proto.Answer;
import io.pinrelay.routing.proto.Note;
import io.pinrelay.routing.proto.Placed;
import io.pinrelay.routing.rules.Steward;
import io.vertx.core.Future;
import java.util.function.Supplier;

/** Takes each note from a peer to the part that it concerns, and gives the answer. */
final class Mailroom {
    private final Steward steward;
    private final Directory directory;
    private final Mover mover;
    private final Switchboard switchboard;
    private final Deputation deputation;
    private final Supplier<Tenants> tenants;

    Mailroom(
            Steward steward,
            Directory directory,
            Mover mover,
            Switchboard switchboard,
            Deputation deputation,
            Supplier<Tenants> tenants) {
        this.steward = steward;
        this.directory = directory;
        this.mover = mover;
        this.switchboard = switchboard;
        this.deputation = deputation;
        this.tenants = tenants;
    }

    Future<? extends Message> hear(Note note) {
        switch (note.getKindCase()) {
            case PLACED -> directory.learn(note.getPlaced().getHintsMap());
            case MISSED -> steward.onMissed(Pulse.now(), Peers.lease(note.getMissed()));
            case YIELDED -> steward.onYielded(Peers.lease(note.getYielded()));
            case RELEASE -> {
                return mover.release(note.getRelease().getIdsList())
                        .map(moved -> Placed.newBuilder()
                                .putAllHints(Directory.hints(moved))
                                .build());
            }
            case CALL -> {
                return tenants.get().answer(note.getCall().toByteArray()).map(Mailroom::answer);
            }
            case INQUIRY -> {
                return switchboard.answer(note.getInquiry().toByteArray()).map(Mailroom::answer);
            }
            case COMMANDS -> {
                return deputation.standIn(note.getCommands()).map(Answer.getDefaultInstance());
            }
            case KIND_NOT_SET -> {} // From a later release.
        }
        return Future.succeededFuture(Placed.getDefaultInstance());
    }

    private static Answer answer(byte[] body) {
        return Answer.newBuilder().setBody(ByteString.copyFrom(body)).build();
    }
}
