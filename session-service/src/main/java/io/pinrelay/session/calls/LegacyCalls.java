package io.pinrelay.session.calls;

import static io.vertx.core.Future.succeededFuture;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.account.Call;
import io.pinrelay.core.account.DeviceRef;
import io.pinrelay.core.account.Reading;
import io.pinrelay.core.model.Property;
import io.pinrelay.core.model.Widget;
import io.pinrelay.core.model.WidgetType;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.calls.Turnstile.Visit;
import io.pinrelay.session.device.WallClock;
import io.pinrelay.session.live.GuestJson;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.live.LiveDashboard;
import io.pinrelay.session.live.LiveDevice;
import io.pinrelay.session.live.PinReader;
import io.pinrelay.session.live.Relay;
import io.pinrelay.session.live.Snapshot;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What only the legacy HTTP API asks. Scripts compare its error texts, so the refusals here have those as reasons. */
public final class LegacyCalls {
    private static final String NOT_ACTIVE = "Project is not active.";
    private static final String BAD_PROPERTY = "Error setting widget property.";

    public record ReadShown(DeviceRef device, String pin) implements Call<Shown> {}

    public record Shown(List<String> fields) {}

    /** Sets properties, but only where a widget has them. */
    public record Restyle(DeviceRef device, String pin, Map<String, String> properties) implements Call<Void> {}

    public record AddPoints(DeviceRef device, String pin, List<Reading> readings) implements Call<Void> {}

    public record IsWatched(DeviceRef device) implements Call<Boolean> {}

    /** The answer is the dashboard's JSON. */
    public record ReadProject(DeviceRef device) implements Call<String> {}

    public record ReadClock(DeviceRef device) implements Call<Long> {}

    public record PushText(DeviceRef device, String text) implements Call<Void> {}

    public record MailText(DeviceRef device, String subject, String text) implements Call<Void> {}

    private final Turnstile turnstile;

    private LegacyCalls(Turnstile turnstile) {
        this.turnstile = turnstile;
    }

    static void register(Calls calls, Turnstile turnstile) {
        LegacyCalls legacy = new LegacyCalls(turnstile);
        calls.on(ReadShown.class, legacy::readShown);
        calls.on(Restyle.class, legacy::restyle);
        calls.on(AddPoints.class, legacy::addPoints);
        calls.on(IsWatched.class, legacy::isWatched);
        calls.on(ReadProject.class, legacy::readProject);
        calls.on(ReadClock.class, legacy::readClock);
        calls.on(PushText.class, legacy::push);
        calls.on(MailText.class, legacy::mail);
    }

    private Future<Shown> readShown(LiveAccount account, ReadShown call) {
        Visit visit = turnstile.pass(account, call.device());
        Pin pin = Pin.named(call.pin());
        List<String> fields = PinReader.shown(visit.device(), pin);
        if (fields.isEmpty() && PinReader.widgets(visit.device(), pin).isEmpty()) {
            throw Refusal.illegal("Requested pin doesn't exist in the app.");
        }
        visit.spendOnAnswer(
                fields.stream().mapToInt(field -> field.length() + 1).sum());
        return succeededFuture(new Shown(fields));
    }

    private Future<Void> restyle(LiveAccount account, Restyle call) {
        Visit visit = turnstile.pass(account, call.device(), call.properties().size());
        Pin pin = Pin.named(call.pin());
        List<Widget> widgets = PinReader.widgets(visit.device(), pin);
        if (!visit.device().dashboard().isActive()) {
            throw Refusal.illegal(NOT_ACTIVE);
        }
        if (widgets.isEmpty() || pin.type() != Pin.Type.VIRTUAL) {
            throw Refusal.illegal("No widget for SetWidgetProperty command.");
        }
        if (!call.properties().entrySet().stream().allMatch(given -> suits(given, widgets))) {
            throw Refusal.illegal(BAD_PROPERTY);
        }
        PinCalls.setProperties(visit, pin, call.properties());
        return succeededFuture();
    }

    private Future<Void> addPoints(LiveAccount account, AddPoints call) {
        Visit visit = turnstile.pass(account, call.device());
        Relay.backdatedLedByValue(visit.device(), Pin.named(call.pin()), call.readings(), visit.now());
        return succeededFuture();
    }

    private Future<Boolean> isWatched(LiveAccount account, IsWatched call) {
        LiveDashboard dashboard =
                turnstile.pass(account, call.device()).device().dashboard();
        return succeededFuture(dashboard.isActive() && !account.apps().isEmpty());
    }

    private Future<String> readProject(LiveAccount account, ReadProject call) {
        Visit visit = turnstile.pass(account, call.device());
        LiveDashboard dashboard = visit.device().dashboard();
        Snapshot snapshot = Snapshot.whole(dashboard);
        Set<Integer> online = dashboard.devices().stream()
                .filter(LiveDevice::isOnline)
                .map(device -> device.model().id())
                .collect(toSet());
        return Vertx.currentContext()
                .executeBlocking(() -> project(snapshot, online), false)
                .andThen((json, failure) -> visit.spendOnAnswer(json == null ? 0 : json.length()));
    }

    private static String project(Snapshot snapshot, Set<Integer> online) {
        ObjectNode json = GuestJson.dashboard(snapshot);
        for (JsonNode device : json.path("devices")) {
            ((ObjectNode) device)
                    .put("status", online.contains(device.path("id").asInt()) ? "ONLINE" : "OFFLINE");
        }
        return json.toString();
    }

    private Future<Long> readClock(LiveAccount account, ReadClock call) {
        Visit visit = turnstile.pass(account, call.device());
        return succeededFuture(WallClock.localSeconds(visit.device().dashboard().model(), visit.now())
                .orElseThrow(() -> Refusal.illegal("Requested rtc not exists in app.")));
    }

    private Future<Void> push(LiveAccount account, PushText call) {
        Visit visit = turnstile.pass(account, call.device());
        boolean hasWidget = visit.device().dashboard().model().has(WidgetType.NOTIFICATION);
        return visit.device().notifications().push(call.text(), visit.now()).compose(status -> switch (status) {
            case BAD_NOTIFICATION -> refuse("Body is empty or larger than 255 chars.");
            case NOT_ACTIVE -> refuse(NOT_ACTIVE);
            case NOTIFICATION_NOT_SET_UP ->
                refuse(hasWidget ? "Notification widget not initialized." : "No notification widget.");
            default -> sent(status);
        });
    }

    private Future<Void> mail(LiveAccount account, MailText call) {
        Visit visit = turnstile.pass(account, call.device());
        boolean active = visit.device().dashboard().isActive();
        return visit.device()
                .notifications()
                .mail(call.subject(), call.text(), visit.now())
                .compose(status -> switch (status) {
                    case NOT_ALLOWED -> refuse(active ? "No email widget." : NOT_ACTIVE);
                    case NOTIFICATION_NOT_SET_UP -> refuse("Mail is not set up on this server.");
                    default -> sent(status);
                });
    }

    private static boolean suits(Map.Entry<String, String> given, List<Widget> widgets) {
        try {
            Property property = Property.parse(given.getKey(), given.getValue());
            return widgets.stream().anyMatch(widget -> property.appliesTo(widget.type()));
        } catch (Refusal badValue) {
            return false;
        }
    }

    private static Future<Void> sent(Status status) {
        return switch (status) {
            case OK -> succeededFuture();
            case QUOTA_EXCEEDED -> Future.failedFuture(new Refusal(status, "too many notifications"));
            default -> Future.failedFuture(new Refusal(status, "the notification was not taken"));
        };
    }

    private static Future<Void> refuse(String text) {
        return Future.failedFuture(Refusal.illegal(text));
    }
}
