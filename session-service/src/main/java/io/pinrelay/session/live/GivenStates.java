package io.pinrelay.session.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.ByteString;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Property;
import io.pinrelay.core.model.Target;
import io.pinrelay.core.model.TargetPin;
import io.pinrelay.core.model.Widget;
import io.pinrelay.core.model.WidgetType;
import io.pinrelay.core.model.Wiring;
import io.pinrelay.session.rules.Rule;
import io.pinrelay.session.rules.Rulebook;
import io.pinrelay.session.rules.Trigger;
import io.pinrelay.session.store.Cell;
import io.pinrelay.session.store.PinState;
import io.pinrelay.session.store.Presence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The inverse of {@link ProfileJson}: a dashboard's values and presences, from a profile into their stored form. */
public final class GivenStates {
    private final Wiring wiring;
    private final List<Long> offlineRules;
    private final Map<TargetPin, PinState.Builder> pins = new HashMap<>();
    private final Map<Integer, Presence> presences = new HashMap<>();

    public GivenStates(Dashboard dashboard) {
        wiring = new Wiring(dashboard);
        offlineRules = new Rulebook(dashboard, wiring)
                .triggeredBy(Trigger.Offline.class).stream().map(Rule::id).toList();
    }

    /** A value of {@code pinsStorage}: a text, or an object with the values of a terminal, an LCD or a table. */
    public void addLoose(TargetPin pin, JsonNode given) {
        List<ByteString> values = (given.isObject() ? given.path("values").valueStream() : Stream.of(given))
                .map(value -> ByteString.copyFromUtf8(value.asText("")))
                .filter(value -> !value.isEmpty())
                .toList();
        if (!values.isEmpty()) {
            state(pin).setValue(values.getLast()).clearBacklog().addAllBacklog(given.isObject() ? values : List.of());
        }
    }

    /** A widget that is aimed at the pin has its properties in itself. Refuses one that no widget could have. */
    public void addProperty(TargetPin pin, String spelling, String text) {
        if (!wiring.isAimedAt(pin)) {
            state(pin)
                    .putProperties(
                            Property.parse(Property.named(spelling), text).name(), text);
        }
    }

    /** To be called after the loose values, which it replaces. A selector's widget only shows a copy of one. */
    public void addShown(Widget widget, TargetPin aimedAt, String value) {
        PinState.Builder state = state(new TargetPin(wiring.shown(aimedAt.target()), aimedAt.pin()));
        if (aimedAt.target() < Target.FIRST_SELECTOR_ID || state.getValue().isEmpty()) {
            state.setValue(ByteString.copyFromUtf8(value)).clearBacklog();
            if (widget.type() == WidgetType.TABLE) {
                // The rows already show the last value, which must not be applied again.
                state.addAllBacklog(new Table(widget.spec().tree()).replay());
            }
        }
    }

    /** The device counts as offline, and that is no news: it may still be at its old server. */
    public void addPresence(int device, JsonNode given) {
        long connectedAt = given.path("connectTime").asLong();
        long reportedAt = given.path("dataReceivedAt").asLong();
        long leftAt = given.path("disconnectTime").asLong();
        Presence.Builder presence = Presence.newBuilder()
                .setFirstConnectedAt(given.path("firstConnectTime").asLong())
                .setConnectedAt(connectedAt)
                .setDisconnectedAt(leftAt >= connectedAt ? leftAt : Math.max(connectedAt, reportedAt))
                .setReportedAt(reportedAt)
                .setAddress(given.path("lastLoggedIP").asText(""))
                .addAllToldOffline(offlineRules);
        JsonNode info = given.path("hardwareInfo");
        Stream.of(ProfileJson.INFO_TEXTS, ProfileJson.INFO_NUMBERS)
                .flatMap(fields -> fields.entrySet().stream())
                .filter(field -> info.hasNonNull(field.getValue()))
                .sorted(Map.Entry.comparingByKey())
                .forEach(field -> presence.putInfo(
                        field.getKey(), info.path(field.getValue()).asText()));
        presences.put(device, presence.build());
    }

    /** The cells of the targets that have a key here, in a fixed order. Their epoch, 0, is below any node's. */
    public List<Cell> cells(Map<Integer, Long> keys) {
        List<Cell> cells = new ArrayList<>();
        pins.forEach((pin, state) -> Stream.ofNullable(keys.get(pin.target()))
                .forEach(key ->
                        cells.add(cell(key, pin.pin().index(), state.build().toByteString()))));
        presences.forEach((device, presence) -> Stream.ofNullable(keys.get(device))
                .forEach(key -> cells.add(cell(key, Attendance.SLOT, presence.toByteString()))));
        cells.sort(Comparator.comparingLong(Cell::getTarget).thenComparingInt(Cell::getSlot));
        return cells;
    }

    private PinState.Builder state(TargetPin pin) {
        return pins.computeIfAbsent(new TargetPin(pin.target(), wiring.keeper(pin)), _ -> PinState.newBuilder());
    }

    private static Cell cell(long target, int slot, ByteString state) {
        return Cell.newBuilder().setTarget(target).setSlot(slot).setState(state).build();
    }
}
