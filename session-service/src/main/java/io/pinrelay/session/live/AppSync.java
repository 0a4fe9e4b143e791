package io.pinrelay.session.live;

import com.google.protobuf.ByteString;
import io.pinrelay.core.model.TargetPin;
import io.pinrelay.core.model.WidgetType;
import io.pinrelay.protocol.Command;
import io.pinrelay.session.store.PinState;
import io.vertx.core.Future;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Tells an app what the relay has stored for a dashboard. */
public final class AppSync {
    private static final ByteString SEPARATOR = ByteString.copyFrom(new byte[1]);

    private AppSync() {}

    /** The pins without a widget, then those of widgets in the dashboard's order, for the targets that are wanted. */
    public static Future<Void> send(LiveDashboard dashboard, IntPredicate wanted, Peer app) {
        Stream<Slot> loose = dashboard.targets().stream()
                .flatMap(target -> target.slots().stream())
                .filter(slot -> slot.widgets().isEmpty());
        Stream<Slot> shown =
                dashboard.wiring().widgets().keySet().stream().flatMap(pin -> Stream.ofNullable(dashboard.find(pin)));
        return send(
                Stream.concat(loose, shown)
                        .filter(slot -> wanted.test(slot.target.id))
                        .toList()
                        .iterator(),
                app);
    }

    /** Each value is read when its turn comes, so it is never older than a write that went out meanwhile. */
    private static Future<Void> send(Iterator<Slot> slots, Peer app) {
        while (slots.hasNext()) {
            Future<Void> room = app.room();
            if (!room.isComplete()) {
                return room.compose(free -> send(slots, app));
            }
            Slot slot = slots.next();
            send(slot.target, slot, app);
        }
        return Future.succeededFuture();
    }

    private static void send(LiveTarget target, Slot slot, Peer app) {
        PinState state = slot.state();
        ByteString write = ByteString.copyFrom(slot.pin.writePrefix());
        if (slot.backlogType() == WidgetType.TERMINAL) {
            sendLines(target, ByteString.copyFromUtf8(slot.pin.operation('m')), state.getBacklogList(), app);
        } else if (slot.backlogType() == WidgetType.LCD) {
            state.getBacklogList().forEach(command -> send(target, Command.APP_SYNC, write.concat(command), app));
        } else if (!state.getValue().isEmpty()) {
            send(target, Command.APP_SYNC, write.concat(state.getValue()), app);
        }
        // Any other properties come inside their widgets.
        if (!target.dashboard.wiring().isAimedAt(new TargetPin(target.id, slot.pin))) {
            state.getPropertiesMap()
                    .forEach((name, value) -> send(
                            target,
                            Command.PROPERTY,
                            ByteString.copyFromUtf8(slot.pin.number() + "\0" + name + "\0" + value),
                            app));
        }
    }

    private static void sendLines(LiveTarget target, ByteString operation, List<ByteString> lines, Peer app) {
        if (!lines.isEmpty()) {
            ByteString body = lines.stream()
                    .reduce(
                            operation,
                            (joined, line) -> joined.concat(SEPARATOR).concat(line));
            send(target, Command.APP_SYNC, body, app);
        }
    }

    private static void send(LiveTarget target, int command, ByteString body, Peer app) {
        app.send(command, MessageId.APP_SYNC, target.address, body.toByteArray(), 0, body.size());
    }
}
