package io.pinrelay.session.device;

import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.link.Conversation;
import io.pinrelay.session.link.Link;
import io.pinrelay.session.live.DeviceSync;
import io.pinrelay.session.live.Ending;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.live.LiveDevice;
import io.pinrelay.session.live.Relay;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A device that has logged in. */
final class DeviceSession implements Conversation {
    private static final int SHORTEST_WRITE = 4;

    private final Link link;
    private final LiveDevice device;
    private final Bridges bridges;

    DeviceSession(Link link, LiveAccount account, LiveDevice device) {
        this.link = link;
        this.device = device;
        bridges = new Bridges(link, account);
        fit(DeviceInfo.NONE_YET);
    }

    @Override
    public void onFrame(int command, int id, Body body) {
        switch (command) {
            case Command.WRITE -> write(id, body);
            case Command.DEVICE_SYNC -> sync(id, body);
            case Command.PROPERTY -> property(id, body);
            case Command.BRIDGE -> bridges.handle(id, body);
            case Command.INTERNAL -> internal(id, body);
            case Command.PUSH -> answer(id, device.notifications().push(body.restAsText(), link.now()));
            case Command.EMAIL -> answer(id, mail(body));
            case Command.TWEET -> answer(id, device.notifications().tweet(body.restAsText(), link.now()));
            case Command.SMS -> answer(id, device.notifications().sms(body.restAsText(), link.now()));
            case Command.LOG_EVENT -> device.notifications().logEvent(body.text(), body.restAsText(), link.now());
            case Command.RESOLVE_EVENT ->
                device.notifications()
                        .resolveEvent(body.text(), body.restAsText().equals("all"), link.now());
            case Command.LOGIN, Command.DEVICE_LOGIN -> link.respond(id, Status.ALREADY_REGISTERED);
            default -> {
                // Newer firmware sends groups, and expects no answer.
            }
        }
    }

    @Override
    public void onEnd(Ending why, long now) {
        device.leave(link, why, now);
    }

    private void write(int id, Body body) {
        if (body.remaining() < SHORTEST_WRITE) {
            throw Refusal.illegal("not a write");
        }
        if (body.isWrite()) {
            Relay.fromDevice(device, id, body, link.now());
        }
    }

    private void sync(int id, Body body) {
        if (!body.hasField()) {
            DeviceSync.all(device, link, id);
            return;
        }
        List<Pin> pins = new ArrayList<>(List.of(body.pin()));
        while (body.remaining() > 0) {
            pins.add(Pin.of(pins.getFirst().type(), body.number()));
        }
        DeviceSync.pins(device, pins, link, id);
    }

    private void property(int id, Body body) {
        if (device.dashboard().isActive()) {
            Relay.property(device, id, body);
            link.respond(id, Status.OK);
        }
    }

    /** {@code [to·]subject·text}. The owner chooses who gets it, not the device. */
    private Future<Status> mail(Body body) {
        if (body.fieldCount() < 2) {
            throw Refusal.illegal("mail needs a subject and a text");
        }
        if (body.fieldCount() > 2) {
            body.skip();
        }
        return device.notifications().mail(body.text(), body.restAsText(), link.now());
    }

    /** The device's readings do not wait for the outbox. */
    private void answer(int id, Future<Status> status) {
        status.onSuccess(given -> link.respond(id, given));
    }

    private void internal(int id, Body body) {
        String first = body.text();
        switch (first) {
            case "rtc" ->
                WallClock.rtc(device.dashboard().model(), link.now())
                        .ifPresent(answer -> link.send(Command.INTERNAL, id, answer));
            case "utc" ->
                WallClock.utc(body.text(), device.dashboard().model(), link.now())
                        .ifPresent(answer -> link.send(Command.INTERNAL, id, answer));
            case "meta" -> {
                // Fields of a cloud service's device list, for which firmware expects no answer.
            }
            default -> {
                Map<String, String> info = DeviceInfo.read(first, body);
                device.describe(info);
                fit(DeviceInfo.of(info));
                link.respond(id, Status.OK);
            }
        }
    }

    private void fit(DeviceInfo info) {
        link.idleLimit(info.idleMillis());
        link.maxBody(info.maxBody());
    }
}
