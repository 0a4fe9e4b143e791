package io.pinrelay.core.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.protocol.Pin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Which widgets of a dashboard use which pins of its devices and tags, with tags and device selectors followed. */
public final class Wiring {
    /**
     * @param receivers the devices that a write to this target reaches now
     * @param reach the devices and tags whose pins a widget aimed at this target may use
     */
    private record Route(List<Integer> receivers, List<Integer> reach) {}

    private static final Route NOWHERE = new Route(List.of(), List.of());

    private final Map<Integer, Route> routes = new HashMap<>();
    private final Map<TargetPin, List<Widget>> widgets = new LinkedHashMap<>();
    private final Set<TargetPin> aimedAt = new HashSet<>();
    private final Set<TargetPin> pwm = new HashSet<>();
    private final Set<TargetPin> chartedLive = new HashSet<>();

    public Wiring(Dashboard dashboard) {
        dashboard
                .devices()
                .forEach(device -> routes.put(device.id(), new Route(List.of(device.id()), List.of(device.id()))));
        dashboard.tags().forEach(this::addTag);
        dashboard.widgets().stream().filter(Wiring::isSelector).forEach(this::addSelector);
        dashboard.widgets().forEach(this::addWidget);
    }

    /** The devices that a write to this target reaches. */
    public List<Integer> receivers(int target) {
        return routes.getOrDefault(target, NOWHERE).receivers();
    }

    /** The device or tag whose value a widget aimed at this target shows: for a selector, the chosen device. */
    public int shown(int target) {
        return target >= Target.FIRST_SELECTOR_ID && !receivers(target).isEmpty()
                ? receivers(target).getFirst()
                : target;
    }

    /** The widgets of each pin that has any, all in the dashboard's order. */
    public Map<TargetPin, List<Widget>> widgets() {
        return widgets;
    }

    /** The pin that keeps this one's value: itself, or the analog one of its number if widgets only dim it. */
    public Pin keeper(TargetPin used) {
        boolean dimmed = pwm.contains(used) && !widgets.containsKey(used);
        return dimmed ? Pin.of(Pin.Type.ANALOG, used.pin().number()) : used.pin();
    }

    /** Whether a widget names this very target, rather than reaching it through a tag or a selector. */
    public boolean isAimedAt(TargetPin pin) {
        return aimedAt.contains(pin);
    }

    public boolean isChartedLive(TargetPin pin) {
        return chartedLive.contains(pin);
    }

    /**
     * The pins that start afresh when this wiring gives way to the next, because an edit gave them their first widget
     * or took their last. A device that merely joins or leaves a tag or a selector keeps its values.
     */
    public List<TargetPin> resetBy(Wiring next) {
        Stream<TargetPin> dimmed =
                next.pwm.stream().filter(pin -> !pwm.contains(pin) && !next.widgets.containsKey(pin));
        return Stream.of(lostTo(next), next.lostTo(this), dimmed)
                .flatMap(pins -> pins)
                .toList();
    }

    private Stream<TargetPin> lostTo(Wiring other) {
        return aimedAt.stream()
                .filter(pin -> !other.aimedAt.contains(pin))
                .flatMap(pin -> reach(pin.target(), pin.pin()).stream())
                .filter(pin -> !other.widgets.containsKey(pin))
                .distinct();
    }

    private List<TargetPin> reach(int target, Pin pin) {
        return routes.getOrDefault(target, NOWHERE).reach().stream()
                .map(id -> new TargetPin(id, pin))
                .toList();
    }

    private void addTag(Tag tag) {
        List<Integer> members = existing(tag.deviceIds().stream());
        routes.put(
                tag.id(),
                new Route(
                        members,
                        Stream.concat(Stream.of(tag.id()), members.stream()).toList()));
    }

    private void addSelector(Widget selector) {
        JsonNode json = selector.spec().tree();
        int chosen = json.path("value").asInt();
        routes.put(
                (int) selector.id(),
                new Route(
                        existing(Stream.of(chosen)),
                        existing(Stream.concat(Stream.of(chosen), Tag.deviceIds(json).stream()))));
    }

    private void addWidget(Widget widget) {
        aimedAt.addAll(widget.targetPins());
        Set<Pin> pwmPins = widget.pwmPins();
        for (Pin pin : widget.pins()) {
            reach(widget.target(), pin)
                    .forEach(used -> widgets.computeIfAbsent(used, _ -> new ArrayList<>())
                            .add(widget));
            if (pwmPins.contains(pin)) {
                pwm.addAll(reach(widget.target(), Pin.of(Pin.Type.DIGITAL, pin.number())));
            }
        }
        if (widget.type() == WidgetType.ENHANCED_GRAPH) {
            addChart(Chart.of(widget));
        }
    }

    private void addChart(Chart chart) {
        for (Chart.Line line : chart.lines()) {
            if (chart.live() && line.pin() != null) {
                chartedLive.addAll(reach(line.target(), line.pin()));
            }
        }
    }

    private List<Integer> existing(Stream<Integer> deviceIds) {
        return deviceIds
                .filter(id -> id < Target.FIRST_TAG_ID && routes.containsKey(id))
                .distinct()
                .toList();
    }

    private static boolean isSelector(Widget widget) {
        return widget.type() == WidgetType.DEVICE_SELECTOR
                && widget.id() >= Target.FIRST_SELECTOR_ID
                && widget.id() <= Integer.MAX_VALUE;
    }
}
