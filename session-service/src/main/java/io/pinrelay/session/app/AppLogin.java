package io.pinrelay.session.app;

import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.Sessions;
import io.pinrelay.session.link.Conversation;
import io.pinrelay.session.link.Link;
import io.pinrelay.session.live.Ending;
import io.pinrelay.session.login.Login;
import io.pinrelay.session.login.Reception;
import io.pinrelay.session.user.UserName;
import java.util.Objects;
import java.util.Optional;

/** An app that has yet to log in. */
public final class AppLogin implements Conversation {

    private final Link link;
    private final Sessions sessions;
    private final Reception reception;

    public AppLogin(Link link, Sessions sessions, Reception reception) {
        this.link = link;
        this.sessions = sessions;
        this.reception = reception;
    }

    @Override
    public void onFrame(int command, int id, Body body) {
        switch (command) {
            case Command.REGISTER -> register(id, body);
            case Command.LOGIN -> admit(id, new OwnerLogin(link, sessions, id).read(body));
            case Command.GET_SERVER -> tellServer(id, body);
            case Command.GUEST_LOGIN -> admit(id, new GuestLogin(link, sessions, id).read(body));
            case Command.RESET_PASSWORD -> new PasswordReset(link, sessions.recovery()).serve(id, body);
            default -> link.close(Ending.BAD_FRAME);
        }
    }

    private void register(int id, Body body) {
        String email = body.text();
        String digest = secret(link, body);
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

    private void admit(int id, Login login) {
        link.await(id, () -> reception.admit(login));
    }

    /** An app that stays here all the same is tunnelled, and so is one behind a proxy, which it must not be sent past. */
    private void tellServer(int id, Body body) {
        UserName name = new UserName(body.text(), body.restAsText());
        if (!name.isValid()) {
            throw new Refusal(Status.ILLEGAL_BODY, "not an address");
        }
        String here = Objects.requireNonNullElse(
                sessions.settings().entryHost(), link.origin().reached().getHostAddress());
        link.await(
                id,
                () -> sessions.gatekeeper()
                        .accountOf(name, sessions.gatekeeper().credential(name))
                        .compose(account -> sessions.frontDesk().publicHostOf(account))
                        .otherwise(Optional.empty())
                        .map(home -> home.filter(host -> link.inlet().followsRedirects())
                                .orElse(here))
                        .map(host -> link.send(Command.GET_SERVER, id, host)));
    }

    /** For the web app. Frames past the quota are dropped, and the last of a slider's values must not be among them. */
    static void tellRate(Link link, int id, Sessions sessions) {
        link.send(Command.INTERNAL, id, "rate\0" + sessions.settings().messageRate());
    }

    /** Reads a password's digest or a token. */
    static String secret(Link link, Body body) {
        if (!link.origin().isPrivate()) {
            throw new Refusal(Status.NOT_ALLOWED, "a password needs TLS");
        }
        return body.text();
    }
}
