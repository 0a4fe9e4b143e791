package io.pinrelay.session.app;

import io.pinrelay.core.placement.NotHome;
import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.Sessions;
import io.pinrelay.session.link.Conversation;
import io.pinrelay.session.link.Link;
import io.pinrelay.session.live.Ending;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.live.LiveDashboard;
import io.pinrelay.session.login.Login;
import io.pinrelay.session.login.Reception;
import io.pinrelay.session.user.Bearers;
import io.pinrelay.session.user.Credential;
import io.pinrelay.session.user.UserName;
import io.vertx.core.Future;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** An app that has yet to log in. */
public final class AppLogin implements Conversation {
    /** The operating system that the web app names as a guest. */
    private static final String BROWSER = "Browser";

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
            case Command.LOGIN -> logIn(id, body);
            case Command.GET_SERVER -> tellServer(id, body);
            case Command.GUEST_LOGIN -> logInGuest(id, body);
            case Command.RESET_PASSWORD -> new PasswordReset(link, sessions.recovery()).serve(id, body);
            default -> link.close(Ending.BAD_FRAME);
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

    /** {@code email·digest[·os·version[·app]]}, or {@code email·token} */
    private void logIn(int id, Body body) {
        byte[] whole = body.rest();
        String email = body.text();
        String digest = password(body);
        String[] about = body.restAsText().split("\0", -1);
        UserName name = new UserName(email, about.length > 2 ? about[2] : "");
        if (Bearers.isLoginToken(digest)) {
            logInBrowser(id, whole, () -> holderOf(digest, name));
            return;
        }
        Login login = new Login(
                link,
                Command.LOGIN,
                id,
                whole,
                fresh -> sessions.gatekeeper().accountOf(name),
                account -> sessions.gatekeeper()
                        .logIn(account, name, digest, link.origin().client())
                        .compose(credential -> sessions.enter(link, account, live -> arrive(live, credential, id))));
        link.await(id, () -> reception.admit(login));
    }

    private void arrive(LiveAccount account, Credential credential, int id) {
        if (!account.useCredential(credential)) {
            // The password changed while it was being checked, so the login starts over.
            throw new NotHome();
        }
        if (link.logIn(id, new AppSession(link, account, sessions.telemetry()))) {
            account.join(link);
        }
    }

    private void logInBrowser(int id, byte[] whole, Supplier<Future<Long>> holder) {
        Login login = new Login(
                link,
                Command.LOGIN,
                id,
                whole,
                fresh -> holder.get(),
                account -> holder.get()
                        .compose(own -> sessions.enter(link, own, live -> {
                            if (link.logIn(id, new AppSession(link, live, sessions.telemetry()))) {
                                live.join(link);
                                live.browsers().add(link, holder::get);
                                tellRate(id);
                            }
                        })));
        link.await(id, () -> reception.admit(login));
    }

    private Future<Long> holderOf(String token, UserName name) {
        return sessions.logins().checkOrRecall(token).map(caller -> {
            if (!caller.email().equals(name.email())) {
                throw new Refusal(Status.WRONG_PASSWORD, "the token is another user's");
            }
            return caller.account();
        });
    }

    /** Frames past the quota are dropped, and the last of a slider's values must not be among them. */
    private void tellRate(int id) {
        link.send(Command.INTERNAL, id, "rate\0" + sessions.settings().messageRate());
    }

    /** {@code owner·token[·os·version]}. An unknown owner is answered like a wrong token. */
    private void logInGuest(int id, Body body) {
        byte[] whole = body.rest();
        UserName owner = new UserName(body.text());
        String token = password(body).trim();
        boolean browser = body.restAsText().equals(BROWSER);
        Login login = new Login(
                link,
                Command.GUEST_LOGIN,
                id,
                whole,
                fresh -> sessions.gatekeeper()
                        .accountOf(owner)
                        .recover(cause -> Future.failedFuture(cause instanceof Refusal ? notShared() : cause)),
                account -> sessions.enter(link, account, live -> arriveAsGuest(live, token, browser, id)));
        link.await(id, () -> reception.admit(login));
    }

    private void arriveAsGuest(LiveAccount account, String token, boolean browser, int id) {
        LiveDashboard dashboard = account.dashboards().stream()
                .filter(shared -> shared.guests().admits(token))
                .findAny()
                .orElseThrow(AppLogin::notShared);
        AppSession app = new AppSession(link, account, sessions.telemetry());
        if (link.logIn(id, new GuestSession(link, account, dashboard, app))) {
            dashboard.guests().join(link, request -> link.respond(request, Status.NOT_ALLOWED));
            if (browser) {
                account.browsers().addGuest(link);
                tellRate(id);
            }
        }
    }

    private static Refusal notShared() {
        return new Refusal(Status.NOT_ALLOWED, "no dashboard is shared under this token");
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
                        .accountOf(name)
                        .compose(account -> sessions.frontDesk().publicHostOf(account))
                        .otherwise(Optional.empty())
                        .map(home -> home.filter(host -> link.inlet().followsRedirects())
                                .orElse(here))
                        .map(host -> link.send(Command.GET_SERVER, id, host)));
    }

    private String password(Body body) {
        if (!link.origin().isPrivate()) {
            throw new Refusal(Status.NOT_ALLOWED, "a password needs TLS");
        }
        return body.text();
    }
}
