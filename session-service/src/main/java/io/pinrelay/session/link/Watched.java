package io.pinrelay.session.link;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.pinrelay.session.live.Ending;

/** A connection that its loop ends when it has been silent, or a stranger, for too long, or holds too much. */
public interface Watched {
    boolean hasExpired(long now);

    /** The memory that it takes for what is unsent, or has partly arrived. */
    long heldBytes();

    /** Closes it without a goodbye. */
    void abort(Ending why);

    /** Closes from the front of the pipeline, so that no handler waits for its goodbye to be read. */
    static void abort(Channel channel) {
        ChannelHandlerContext first = channel.pipeline().firstContext();
        var _ = first == null ? channel.close() : first.close();
    }
}
