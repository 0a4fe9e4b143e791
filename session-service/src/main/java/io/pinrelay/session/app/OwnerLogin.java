package io.pinrelay.session.app;

import io.pinrelay.core.placement.NotHome;
import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.Sessions;
import io.pinrelay.session.link.Link;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.login.Login;
import io.pinrelay.session.user.Bearers;
import io.pinrelay.session.user.Credential;
import io.pinrelay.session.user.Gatekeeper;
import io.pinrelay.session.user.UserName;
import io.vertx.core.Future;

/** Command 2: {@code email·digest[·os·version[·app]]} from a phone app, or {@code email·token} from the web app. */
record OwnerLogin(Link link, Sessions sessions, int id) {
    Login read(Body body) {
        byte[] whole = body.rest();
        String email = body.text();
        String secret = AppLogin.secret(link, body);
        String[] about = body.restAsText().split("\0", -1);
        UserName name = new UserName(email, about.length > 2 ? about[2] : "");
        return Bearers.isLoginToken(secret) ? withToken(whole, name, secret) : withPassword(whole, name, secret);
    }

    private Login withPassword(byte[] whole, UserName name, String digest) {
        Gatekeeper gatekeeper = sessions.gatekeeper();
        Carried<Credential> stored = new Carried<>(() -> gatekeeper.credential(name));
        return new Login(
                link,
                Command.LOGIN,
                id,
                whole,
                fresh -> gatekeeper.accountOf(name, stored.lookUp()),
                account -> stored.take()
                        .compose(credential -> credential.account() == account
                                ? gatekeeper.logIn(
                                        credential, digest, link.origin().client())
                                : Future.failedFuture(new NotHome()))
                        .compose(credential -> sessions.enter(link, account, live -> arrive(live, credential))));
    }

    private void arrive(LiveAccount account, Credential credential) {
        if (!account.useCredential(credential)) {
            // The password changed while it was being checked, so the login starts over.
            throw new NotHome();
        }
        if (link.logIn(id, new AppSession(link, account, sessions.telemetry()))) {
            account.join(link);
        }
    }

    private Login withToken(byte[] whole, UserName name, String token) {
        Carried<Long> holder = new Carried<>(() -> holderOf(token, name));
        return new Login(
                link,
                Command.LOGIN,
                id,
                whole,
                fresh -> holder.lookUp(),
                account -> holder.take().compose(own -> sessions.enter(link, own, live -> arrive(live, token, name))));
    }

    private void arrive(LiveAccount account, String token, UserName name) {
        if (link.logIn(id, new AppSession(link, account, sessions.telemetry()))) {
            account.join(link);
            account.browsers().add(link, () -> holderOf(token, name));
            AppLogin.tellRate(link, id, sessions);
        }
    }

    private Future<Long> holderOf(String token, UserName name) {
        return sessions.logins().checkOrRecall(token).map(caller -> {
            if (!caller.email().equals(name.email())) {
                throw new Refusal(Status.WRONG_PASSWORD, "the token is another user's");
            }
            return caller.account();
        });
    }
}
