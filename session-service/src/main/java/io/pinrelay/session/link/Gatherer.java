package io.pinrelay.session.link;

import io.netty.channel.ChannelHandler;

/** A handler in a client's pipeline that knows of bytes which wait for the rest of their message. */
public interface Gatherer extends ChannelHandler {
    long gatheredBytes();
}
