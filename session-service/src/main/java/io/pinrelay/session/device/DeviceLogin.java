package io.pinrelay.session.device;

import io.netty.util.NetUtil;
import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Command;
import io.pinrelay.session.Sessions;
import io.pinrelay.session.link.Conversation;
import io.pinrelay.session.link.Link;
import io.pinrelay.session.live.Ending;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.live.LiveDevice;
import io.pinrelay.session.login.Login;
import io.pinrelay.session.login.Reception;

/** A device that has yet to log in. */
public final class DeviceLogin implements Conversation {
    private final Link link;
    private final Sessions sessions;
    private final Reception reception;
    private String token = "";

    public DeviceLogin(Link link, Sessions sessions, Reception reception) {
        this.link = link;
        this.sessions = sessions;
        this.reception = reception;
    }

    @Override
    public void onFrame(int command, int id, Body body) {
        if (command != Command.DEVICE_LOGIN && command != Command.LOGIN) {
            link.close(Ending.BAD_FRAME);
            return;
        }
        token = body.restAsText().trim();
        Login login = new Login(
                link,
                command,
                id,
                body.rest(),
                fresh -> sessions.tokens().accountOf(token, fresh),
                account -> sessions.enter(link, account, token, (live, device) -> arrive(live, device, id)));
        link.await(id, () -> reception.admit(login));
    }

    @Override
    public void onEnd(Ending why, long now) {
        if (why == Ending.REDIRECTED && link.loop().traffic().mayNoteRedirect(now)) {
            NoteRedirect note = new NoteRedirect(
                    token, NetUtil.toAddressString(link.origin().client()), link.transport(), link.connectedAt());
            sessions.tokens()
                    .accountOf(token, false)
                    .onSuccess(account -> sessions.accounts().call(account, note));
        }
    }

    private void arrive(LiveAccount account, LiveDevice device, int id) {
        if (link.logIn(id, new DeviceSession(link, account, device))) {
            device.join(link, id, link.origin().client().getHostAddress(), link.now());
        }
    }
}
