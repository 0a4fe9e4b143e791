package io.pinrelay.session.link;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.EventLoop;
import io.pinrelay.core.Capacity;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.live.Ending;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.internal.ContextInternal;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** The connections of one event loop, which alone calls it. */
public final class Loop {
    private static final int LOOK_MILLIS = 20;

    final Context context;
    private final Traffic traffic = new Traffic();
    private final EventLoop eventLoop;
    private final InstantSource clock;
    private final int maxStrangers;
    private final Hoards hoards;

    /** Those that have not logged in, oldest first. */
    private final SequencedSet<Watched> strangers = new LinkedHashSet<>();

    private final Set<Watched> members = new HashSet<>();
    private final List<Outbox> unflushed = new ArrayList<>();
    private final Runnable flushAll = this::flushAll;

    public Loop(Context context, InstantSource clock, Capacity capacity) {
        this.context = context;
        this.eventLoop = ((ContextInternal) context).nettyEventLoop();
        this.clock = clock;
        maxStrangers = capacity.strangers();
        hoards = new Hoards(capacity.heldBytes(), List.of(strangers, members));
    }

    public Context context() {
        return context;
    }

    public Traffic traffic() {
        return traffic;
    }

    public Hoards hoards() {
        return hoards;
    }

    public EventLoop eventLoop() {
        return eventLoop;
    }

    /**
     * Takes a channel over from another loop, which calls this. The future completes here, or fails if the channel
     * closes on the way.
     *
     * @param between runs while neither loop has the channel
     */
    public Future<Void> adopt(Channel channel, Runnable between) {
        Promise<Void> adopted = ((ContextInternal) context).promise();
        ChannelFutureListener arrival = arrived -> {
            if (arrived.isSuccess() && channel.isActive()) {
                adopted.complete();
            } else {
                adopted.fail(new Refusal(Status.SERVER_ERROR, "the connection has ended"));
            }
        };
        var _ = channel.deregister().addListener((ChannelFutureListener) left -> {
            if (channel.isActive()) {
                between.run();
                left = eventLoop.register(channel);
            }
            var _ = left.addListener(arrival);
        });
        return adopted.future();
    }

    public long now() {
        return clock.millis();
    }

    /** The oldest makes room, so that a crowd that never logs in cannot keep out those who do. */
    public void addStranger(Watched connection) {
        strangers.add(connection);
        if (strangers.size() > maxStrangers) {
            strangers.removeFirst().abort(Ending.NOT_LOGGED_IN);
        }
    }

    public void forget(Watched connection) {
        strangers.remove(connection);
        members.remove(connection);
    }

    public void closeExpired(long now) {
        abort(connection -> connection.hasExpired(now), Ending.HEARTBEAT_MISSED);
    }

    public void closeAll() {
        flushAll();
        abort(connection -> true, Ending.NODE_LEFT);
    }

    public void addMember(Watched connection) {
        strangers.remove(connection);
        members.add(connection);
    }

    /** Completes once the condition holds, at which it looks many times a second. */
    Future<Void> when(BooleanSupplier condition) {
        ContextInternal own = (ContextInternal) context;
        Promise<Void> holds = own.promise();
        own.setPeriodic(LOOK_MILLIS, timer -> {
            if (condition.getAsBoolean()) {
                own.owner().cancelTimer(timer);
                holds.complete();
            }
        });
        return holds.future();
    }

    /** A task runs once the loop has read all that is ready, so each connection gets one write per pass. */
    void flushAfterThisPass(Outbox outbox) {
        if (unflushed.isEmpty()) {
            eventLoop.execute(flushAll);
        }
        unflushed.add(outbox);
    }

    private void flushAll() {
        for (int i = 0; i < unflushed.size(); i++) {
            hoards.moved(unflushed.get(i).endOfPass());
        }
        unflushed.clear();
    }

    private void abort(Predicate<Watched> which, Ending why) {
        // Closing changes the sets. A plain loop, since this walks every connection several times a second.
        List<Watched> chosen = new ArrayList<>();
        for (Set<Watched> connections : List.of(strangers, members)) {
            for (Watched connection : connections) {
                if (which.test(connection)) {
                    chosen.add(connection);
                }
            }
        }
        chosen.forEach(connection -> connection.abort(why));
    }
}
