package io.pinrelay.session.app;

import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.Sessions;
import io.pinrelay.session.link.Link;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.live.LiveDashboard;
import io.pinrelay.session.login.Login;
import io.vertx.core.Future;

/** Command 32: {@code owner·token[·os·version]}. An unknown owner is answered like a wrong token. */
record GuestLogin(Link link, Sessions sessions, int id) {
    /** The operating system that the web app names. */
    private static final String BROWSER = "Browser";

    Login read(Body body) {
        byte[] whole = body.rest();
        String owner = body.text();
        String token = AppLogin.secret(link, body).trim();
        boolean browser = body.restAsText().equals(BROWSER);
        return new Login(
                link,
                Command.GUEST_LOGIN,
                id,
                whole,
                fresh -> sessions.gatekeeper()
                        .accountSharing(owner, token)
                        .recover(cause -> Future.failedFuture(cause instanceof Refusal ? notShared() : cause)),
                account -> sessions.enter(link, account, live -> arrive(live, token, browser)));
    }

    private void arrive(LiveAccount account, String token, boolean browser) {
        LiveDashboard dashboard = account.dashboards().stream()
                .filter(shared -> shared.guests().admits(token))
                .findAny()
                .orElseThrow(GuestLogin::notShared);
        AppSession app = new AppSession(link, account, sessions.telemetry());
        if (link.logIn(id, new GuestSession(link, account, dashboard, app))) {
            dashboard.guests().join(link, request -> link.respond(request, Status.NOT_ALLOWED));
            if (browser) {
                account.browsers().addGuest(link);
                AppLogin.tellRate(link, id, sessions);
            }
        }
    }

    private static Refusal notShared() {
        return new Refusal(Status.NOT_ALLOWED, "no dashboard is shared under this token");
    }
}
