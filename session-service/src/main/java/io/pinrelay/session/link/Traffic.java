package io.pinrelay.session.link;

import io.pinrelay.core.net.Origin;
import io.pinrelay.session.live.Ending;

/** What has happened on one event loop, which alone calls it. */
public final class Traffic {
    /** A frame or a packet has come from a client. */
    public void received() {}

    /** A frame or a packet is on its way to a client. */
    public void sent() {}

    public void droppedOverQuota() {}

    public void ended(Ending why) {}

    /** The transport is as {@link Inlet#transport()} names it. */
    public void refusedLogin(Origin origin, String transport, Throwable cause) {}
}
