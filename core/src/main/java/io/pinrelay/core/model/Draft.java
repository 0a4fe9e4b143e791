package io.pinrelay.core.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.Limits;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A dashboard while it is being edited. An edit that breaks a rule throws a {@link Refusal}, which ends the draft. */
public final class Draft {
    private final Dashboard base;
    private final Keys keys;
    private final List<Widget> widgets;
    private final List<Device> devices;
    private final List<Tag> tags;
    private final Map<TargetPin, String> values = new LinkedHashMap<>();
    private DashboardSettings settings;
    private boolean active;
    private @Nullable String shareToken;

    public Draft(Dashboard base, Keys keys) {
        this.base = base;
        this.keys = keys;
        widgets = new ArrayList<>(base.widgets());
        devices = new ArrayList<>(base.devices());
        tags = new ArrayList<>(base.tags());
        settings = base.settings();
        active = base.active();
        shareToken = base.shareToken();
    }

    /** A new dashboard, with all that it was sent with. */
    public static Draft create(ObjectNode given, boolean withTokens, Keys keys, long now) {
        long createdAt =
                given.path("createdAt").asLong() > 0 ? given.path("createdAt").asLong() : now;
        Draft draft = new Draft(
                new Dashboard(
                        idOf(given),
                        createdAt,
                        now,
                        given.path("isActive").asBoolean(),
                        null,
                        DashboardSettings.within(given),
                        List.of(),
                        List.of(),
                        List.of()),
                keys);
        draft.replaceContent(given);
        Spec.list(given, "devices").forEach(device -> draft.addDevice(device, withTokens));
        Spec.list(given, "tags").forEach(draft::addTag);
        return draft;
    }

    public static int idOf(JsonNode dashboard) {
        return (int) Spec.id(dashboard, Integer.MAX_VALUE);
    }

    public void setActive(boolean on) {
        active = on;
    }

    /** Lets guests in, or keeps them out. */
    public void share(boolean on) {
        settings = settings.withShared(on);
    }

    /** Gives the dashboard its share token, unless it has one. */
    public void needShareToken() {
        if (shareToken == null) {
            refreshShareToken();
        }
    }

    public void refreshShareToken() {
        shareToken = Tokens.next();
    }

    /** Keeps a token that guests have from another server. */
    public void useShareToken(String token) {
        shareToken = token;
    }

    public void adjustSettings(ObjectNode given) {
        settings = settings.adjust(given);
    }

    /** Replaces the settings and the widgets. */
    public void replaceContent(ObjectNode given) {
        settings = DashboardSettings.within(given);
        widgets.clear();
        Spec.list(given, "widgets").forEach(widget -> addWidget(Widget.parse(widget)));
        base.widgets().forEach(this::keepValuesOf);
    }

    public void addWidget(Widget.Given given) {
        widgets.add(given.widget());
        given.values().forEach(values::putIfAbsent);
    }

    public void updateWidget(Widget.Given given) {
        Widget old = base.widget(given.widget().id());
        if (!old.spec().tree().path("type").equals(given.widget().spec().tree().path("type"))) {
            throw Refusal.illegal("a widget keeps its type");
        }
        editWidget(old.id(), _ -> given.widget());
        values.putAll(given.values());
        keepValuesOf(old);
    }

    public void editWidget(long id, UnaryOperator<Widget> change) {
        base.widget(id);
        widgets.replaceAll(widget -> widget.id() == id ? change.apply(widget) : widget);
    }

    public void deleteWidget(long id) {
        base.widget(id);
        widgets.removeIf(widget -> widget.id() == id);
    }

    public void select(long selectorId, int deviceId) {
        base.device(deviceId);
        if (base.widget(selectorId).type() != WidgetType.DEVICE_SELECTOR) {
            throw Refusal.illegal("the widget is not a device selector");
        }
        editWidget(selectorId, selector -> selector.edit(json -> json.put("value", deviceId)));
    }

    public void addDevice(JsonNode given, boolean withToken) {
        if (devices.size() >= Limits.DEVICES) {
            throw Refusal.excessive("too many devices");
        }
        Device device = Device.create(given, keys);
        devices.add(withToken ? device.withNewToken() : device);
    }

    public void updateDevice(JsonNode given) {
        editDevice(base.device(Device.idOf(given), Status.ILLEGAL_BODY).id(), device -> device.describedAs(given));
    }

    /** Null takes the name away. */
    public void namePin(int deviceId, Pin pin, @Nullable String name) {
        editDevice(deviceId, device -> device.withPinNamed(pin, name));
    }

    public void refreshToken(int deviceId) {
        editDevice(deviceId, Device::withNewToken);
    }

    public void deleteDevice(int deviceId) {
        devices.remove(base.device(deviceId));
        tags.replaceAll(tag -> tag.without(deviceId));
    }

    public void eraseHistory(int deviceId) {
        editDevice(deviceId, device -> device.withSeries(new SeriesIds(keys.next())));
    }

    public void eraseHistory(int deviceId, Collection<Pin> pins) {
        editDevice(deviceId, device -> device.withSeries(device.series().erase(pins, keys.next())));
    }

    public void addTag(JsonNode given) {
        if (tags.size() >= Limits.TAGS) {
            throw Refusal.excessive("too many tags");
        }
        tags.add(Tag.parse(keys.next(), given));
    }

    public void updateTag(JsonNode given) {
        Tag old = base.tag(Tag.idOf(given));
        tags.set(tags.indexOf(old), Tag.parse(old.key(), given));
    }

    public void deleteTag(int tagId) {
        tags.remove(base.tag(tagId));
    }

    /** The values that new and replaced widgets came with. */
    public Map<TargetPin, String> values() {
        return values;
    }

    /** The edited dashboard. It equals the base if nothing has changed. */
    public Dashboard finish(long now) {
        Dashboard edited = build(base.updatedAt());
        if (edited.equals(base)) {
            return base;
        }
        if (hasDuplicates(widgets, Widget::id) || hasDuplicates(devices, Device::id)) {
            throw Refusal.taken("the id is taken");
        }
        if (hasDuplicates(tags, Tag::id)
                || hasDuplicates(tags, tag -> tag.name().isEmpty() ? tag.key() : tag.name())) {
            throw new Refusal(Status.ILLEGAL_COMMAND, Refusal.Kind.CONFLICT, "the tag's id or name is taken");
        }
        if (edited.size() > Math.max(Limits.DASHBOARD_BYTES, base.size())) {
            throw Refusal.excessive("the dashboard is too large");
        }
        return build(now);
    }

    /** The app's copy of a value may be older than ours. */
    private void keepValuesOf(Widget old) {
        old.targetPins().forEach(values::remove);
    }

    private Dashboard build(long updatedAt) {
        return new Dashboard(
                base.id(),
                base.createdAt(),
                updatedAt,
                active,
                shareToken,
                settings,
                List.copyOf(widgets),
                List.copyOf(devices),
                List.copyOf(tags));
    }

    private void editDevice(int id, UnaryOperator<Device> change) {
        base.device(id);
        devices.replaceAll(device -> device.id() == id ? change.apply(device) : device);
    }

    private static <T> boolean hasDuplicates(List<T> list, Function<T, ?> key) {
        return list.stream().map(key).distinct().count() < list.size();
    }
}
