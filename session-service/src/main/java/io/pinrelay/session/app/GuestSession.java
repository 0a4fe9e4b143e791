package io.pinrelay.session.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.link.Conversation;
import io.pinrelay.session.link.Link;
import io.pinrelay.session.live.Ending;
import io.pinrelay.session.live.GuestJson;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.live.LiveDashboard;
import io.pinrelay.session.live.Snapshot;

/** A guest that has logged in: an app that has one dashboard, which it can use but not edit. */
final class GuestSession implements Conversation {
    private final Link link;
    private final LiveAccount account;
    private final LiveDashboard dashboard;
    private final AppSession app;

    GuestSession(Link link, LiveAccount account, LiveDashboard dashboard, AppSession app) {
        this.link = link;
        this.account = account;
        this.dashboard = dashboard;
        this.app = app;
    }

    @Override
    public void onFrame(int command, int id, Body body) {
        switch (command) {
            case Command.LOGOUT, Command.LOGIN, Command.REGISTER -> app.onFrame(command, id, body);
            case Command.GUEST_LOGIN -> link.respond(id, Status.ALREADY_REGISTERED);
            case Command.WRITE, Command.APP_SYNC, Command.HISTORY, Command.ADD_PUSH_TOKEN -> {
                confine(body);
                app.onFrame(command, id, body);
            }
            case Command.LOAD -> load(new Request(link, account, command, id, body.copy()));
            case Command.LIST_DEVICES -> {
                confine(body);
                link.send(command, id, GuestJson.devices(dashboard.model()).toString());
            }
            default -> throw notAllowed();
        }
    }

    @Override
    public void onEnd(Ending why, long now) {
        dashboard.guests().leave(link, now);
    }

    private void load(Request request) {
        boolean asProfile = !request.body().hasField();
        confine(asProfile ? Body.of(Integer.toString(dashboard.id())) : request.body());
        Snapshot snapshot = Snapshot.whole(dashboard);
        link.await(
                request.id(),
                () -> request.replyDeflated(out -> {
                            JsonNode json = asProfile ? GuestJson.profile(snapshot) : GuestJson.dashboard(snapshot);
                            out.write(json.toString().getBytes(UTF_8));
                        })
                        .onSuccess(sent -> account.browsers().tellAbsences(dashboard, link)));
    }

    /** Each command that a guest may send begins with the dashboard. */
    private void confine(Body body) {
        if (!dashboard.guests().areWelcome() || body.peekNumberBeforeDash() != dashboard.id()) {
            throw notAllowed();
        }
    }

    private static Refusal notAllowed() {
        return new Refusal(Status.NOT_ALLOWED, "a guest may only use the shared dashboard");
    }
}
