package io.pinrelay.routing.homes;

import io.pinrelay.core.placement.Inquiries;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.routing.rules.NodeRecord;
import io.pinrelay.routing.rules.Steward;
import io.vertx.core.Future;
import java.util.UUID;
import java.util.function.Function;

/** Takes a question to the node of a name, which is what people know it by. */
final class Switchboard implements Inquiries {
    private final Steward steward;
    private final Pulse pulse;
    private final Peers peers;
    private volatile Function<byte[], Future<byte[]>> handler = question -> Future.failedFuture("the node is starting");

    Switchboard(Steward steward, Pulse pulse, Peers peers) {
        this.steward = steward;
        this.pulse = pulse;
        this.peers = peers;
    }

    @Override
    public Future<byte[]> ask(String node, byte[] question) {
        return pulse.here(() -> {
            UUID id = living(node).id();
            return id.equals(steward.lease().node())
                    ? answer(question)
                    : peers.inquire(id, question)
                            .recover(cause -> Future.failedFuture(
                                    new Refusal(Status.SERVER_ERROR, "node \"" + node + "\" does not answer")));
        });
    }

    @Override
    public void answerWith(Function<byte[], Future<byte[]>> next) {
        handler = next;
    }

    Future<byte[]> answer(byte[] question) {
        return handler.apply(question);
    }

    private NodeRecord living(String name) {
        return steward.view().nodes().stream()
                .filter(node -> !node.isDown() && node.identity().name().equals(name))
                .findAny()
                .orElseThrow(() -> Refusal.missing("no running node is named \"" + name + "\""));
    }
}
