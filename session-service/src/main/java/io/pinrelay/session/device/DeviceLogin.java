package io.pinrelay.session.device;

import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.Sessions;
import io.pinrelay.session.link.Conversation;
import io.pinrelay.session.link.Link;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.live.LiveDevice;

/** A device that has yet to log in. */
public final class DeviceLogin implements Conversation {
    private final Link link;
    private final Sessions sessions;

    public DeviceLogin(Link link, Sessions sessions) {
        this.link = link;
        this.sessions = sessions;
    }

    @Override
    public void onFrame(int command, int id, Body body) {
        if (command != Command.DEVICE_LOGIN && command != Command.LOGIN) {
            link.close();
            return;
        }
        String token = body.restAsText().trim();
        link.await(
                id,
                () -> sessions.tokens()
                        .accountOf(token)
                        .compose(account -> sessions.enter(link, account, live -> arrive(live, token, id))
                                .mapEmpty()));
    }

    private void arrive(LiveAccount account, String token, int id) {
        LiveDevice device = account.deviceWith(token);
        if (device == null) {
            // The token is being made or revoked at this very moment. The next try will tell which.
            throw new Refusal(Status.SERVER_ERROR, "the token has just changed");
        }
        if (link.logIn(id, new DeviceSession(link, account, device))) {
            device.join(link, id, link.origin().client().getHostAddress(), link.now());
        }
    }
}
