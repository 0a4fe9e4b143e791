package io.pinrelay.session.tunnel;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http2.DefaultHttp2PingFrame;
import io.netty.handler.codec.http2.DefaultHttp2UnknownFrame;
import io.netty.handler.codec.http2.DefaultHttp2WindowUpdateFrame;
import io.netty.handler.codec.http2.Http2Flags;
import io.netty.handler.codec.http2.Http2FrameCodecBuilder;
import io.netty.handler.codec.http2.Http2GoAwayFrame;
import io.netty.handler.codec.http2.Http2MultiplexHandler;
import io.netty.handler.codec.http2.Http2Settings;
import io.netty.handler.codec.http2.Http2SettingsFrame;
import io.netty.handler.codec.http2.Http2UnknownFrame;
import io.netty.handler.flush.FlushConsolidationHandler;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.util.ReferenceCountUtil;
import io.pinrelay.session.link.Watched;

/**
 * The one connection between a loop of an entry node and a loop of a home, with a stream for each tunnelled client. So a
 * client costs no handshake, and the frames of many share a TLS record. HTTP/2 provides the streams and their flow
 * control. Before TLS, the entry sends one byte: the number of the loop that it wants.
 */
final class Trunk extends ChannelInboundHandlerAdapter {
    private static final byte STOP_READING = (byte) 0xF0;

    private static final int STREAM_WINDOW = 256 * 1024;

    /** So large that streams which are stalled cannot use it up for the others. */
    private static final int TRUNK_WINDOW = 1 << 30;

    private static final int PING_SECONDS = 2;
    private static final int SILENT_PINGS = 4;

    private final Runnable onReady;
    private int silences;

    private Trunk(Runnable onReady) {
        this.onReady = onReady;
    }

    /**
     * Our own type of frame. By it a home asks the entry to stop reading a client and end its stream, and an entry says
     * that it does so because it is leaving.
     */
    static Http2UnknownFrame stopReading() {
        return new DefaultHttp2UnknownFrame(STOP_READING, new Http2Flags());
    }

    static boolean isStopReading(Object frame) {
        return frame instanceof Http2UnknownFrame own && own.frameType() == STOP_READING;
    }

    /** The channel must be active. It is ready once the peer has accepted our certificate and said so. */
    static void install(Channel channel, SslHandler tls, ChannelHandler newStreams, Runnable onReady) {
        Http2FrameCodecBuilder codec = tls.engine().getUseClientMode()
                ? Http2FrameCodecBuilder.forClient()
                : Http2FrameCodecBuilder.forServer();
        // The guards against floods are for strangers; here a flood is a fleet that leaves at once.
        codec.initialSettings(Http2Settings.defaultSettings()
                        .maxConcurrentStreams(Integer.MAX_VALUE)
                        .initialWindowSize(STREAM_WINDOW))
                .decoderEnforceMaxRstFramesPerWindow(0, 0)
                .encoderEnforceMaxRstFramesPerWindow(0, 0)
                .encoderEnforceMaxQueuedControlFrames(Integer.MAX_VALUE)
                .gracefulShutdownTimeoutMillis(0);
        channel.pipeline()
                .addLast(tls)
                .addLast(new IdleStateHandler(PING_SECONDS, 0, 0))
                .addLast(new FlushConsolidationHandler(Integer.MAX_VALUE, true))
                .addLast(codec.build())
                .addLast(new Http2MultiplexHandler(newStreams))
                .addLast(new Trunk(onReady));
        var _ = channel.writeAndFlush(new DefaultHttp2WindowUpdateFrame(TRUNK_WINDOW));
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object frame) {
        if (frame instanceof Http2SettingsFrame) {
            onReady.run();
        } else if (frame instanceof Http2GoAwayFrame) {
            Watched.abort(context.channel());
        }
        ReferenceCountUtil.release(frame);
    }

    /** A peer that is frozen or cut off closes nothing, and its clients would wait for ever. */
    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof IdleStateEvent idle) {
            silences = idle.isFirst() ? 1 : silences + 1;
            if (silences < SILENT_PINGS) {
                var _ = context.writeAndFlush(new DefaultHttp2PingFrame(0));
            } else {
                Watched.abort(context.channel());
            }
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        Watched.abort(context.channel());
    }
}
