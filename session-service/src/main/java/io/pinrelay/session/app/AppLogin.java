package io.pinrelay.session.app;

import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.Sessions;
import io.pinrelay.session.link.Conversation;
import io.pinrelay.session.link.Link;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.user.Credential;
import io.pinrelay.session.user.UserName;
import java.util.Objects;

/** An app that has yet to log in. */
public final class AppLogin implements Conversation {
    private final Link link;
    private final Sessions sessions;

    public AppLogin(Link link, Sessions sessions) {
        this.link = link;
        this.sessions = sessions;
    }

    @Override
    public void onFrame(int command, int id, Body body) {
        switch (command) {
            case Command.REGISTER -> register(id, body);
            case Command.LOGIN -> logIn(id, body);
            case Command.GET_SERVER -> tellServer(id, body);
            case Command.GUEST_LOGIN, Command.RESET_PASSWORD -> link.respond(id, Status.NOT_ALLOWED);
            default -> link.close();
        }
    }

    private void register(int id, Body body) {
        String email = body.text();
        String digest = password(body);
        UserName name = new UserName(email, body.text());
        link.await(
                id,
                () -> sessions.gatekeeper()
                        .register(name, digest, link.origin().client())
                        .andThen(added -> {
                            if (added.succeeded()) {
                                link.respond(id, Status.OK);
                            }
                        }));
    }

    /** {@code email·digest[·os·version[·app]]} */
    private void logIn(int id, Body body) {
        String email = body.text();
        String digest = password(body);
        String[] about = body.restAsText().split("\0", -1);
        UserName name = new UserName(email, about.length > 2 ? about[2] : "");
        link.await(
                id,
                () -> sessions.gatekeeper()
                        .logIn(name, digest, link.origin().client())
                        .compose(credential -> sessions.enter(
                                        link, credential.account(), live -> arrive(live, credential, id))
                                .mapEmpty()));
    }

    private void arrive(LiveAccount account, Credential credential, int id) {
        account.useCredential(credential);
        if (link.logIn(id, new AppSession(link, account, sessions.telemetry()))) {
            account.join(link);
        }
    }

    private void tellServer(int id, Body body) {
        if (!new UserName(body.text()).isValid()) {
            throw new Refusal(Status.ILLEGAL_BODY, "not an address");
        }
        String reached = link.origin().reached().getHostAddress();
        link.send(
                Command.GET_SERVER,
                id,
                Objects.requireNonNullElse(sessions.settings().entryHost(), reached));
    }

    private String password(Body body) {
        if (!link.origin().isPrivate()) {
            throw new Refusal(Status.NOT_ALLOWED, "a password needs TLS");
        }
        return body.text();
    }
}
