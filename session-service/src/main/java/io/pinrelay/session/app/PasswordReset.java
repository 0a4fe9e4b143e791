package io.pinrelay.session.app;

import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.link.Link;
import io.pinrelay.session.user.Recovery;
import io.pinrelay.session.user.UserName;
import io.vertx.core.Future;
import java.net.InetAddress;
import java.util.function.Supplier;

/** Command 81: {@code start·email·app}, which mails a code, then {@code verify·code} and {@code reset·code·digest}. */
record PasswordReset(Link link, Recovery recovery) {
    void serve(int id, Body body) {
        if (!link.origin().isPrivate()) {
            throw new Refusal(Status.NOT_ALLOWED, "a new password needs TLS");
        }
        Supplier<Future<?>> step = step(body.text(), body.text(), body.restAsText());
        link.await(
                id,
                () -> step.get().andThen(done -> {
                    if (done.succeeded()) {
                        link.respond(id, Status.OK);
                    }
                }));
    }

    private Supplier<Future<?>> step(String name, String first, String second) {
        InetAddress from = link.origin().client();
        if (name.equals("start")) {
            return () -> recovery.request(new UserName(first, second), from);
        } else if (name.equals("verify")) {
            return () -> recovery.verify(first);
        } else if (name.equals("reset") && !second.isEmpty()) {
            return () -> recovery.redeem(first, email -> second, from);
        }
        throw Refusal.illegal("not a step of resetting a password");
    }
}
