package io.pinrelay.core.model;

import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A dashboard as it was last edited. It is immutable: {@link Draft} makes the next one. */
public record Dashboard(
        int id,
        long createdAt,
        long updatedAt,
        boolean active,
        @Nullable String shareToken,
        DashboardSettings settings,
        List<Widget> widgets,
        List<Device> devices,
        List<Tag> tags) {

    public Widget widget(long widgetId) {
        return widgets.stream()
                .filter(widget -> widget.id() == widgetId)
                .findFirst()
                .orElseThrow(() -> Refusal.missing("no such widget"));
    }

    public Stream<Widget> widgets(WidgetType type) {
        return widgets.stream().filter(widget -> widget.type() == type);
    }

    public boolean has(WidgetType type) {
        return widgets(type).findAny().isPresent();
    }

    public Optional<Device> findDevice(int deviceId) {
        return devices.stream().filter(device -> device.id() == deviceId).findFirst();
    }

    public Device device(int deviceId) {
        return device(deviceId, Status.ILLEGAL_COMMAND);
    }

    public Device device(int deviceId, Status ifUnknown) {
        return findDevice(deviceId).orElseThrow(() -> new Refusal(ifUnknown, Refusal.Kind.MISSING, "no such device"));
    }

    public Tag tag(int tagId) {
        return tags.stream()
                .filter(tag -> tag.id() == tagId)
                .findFirst()
                .orElseThrow(() -> Refusal.missing("no such tag"));
    }

    public List<Target> targets() {
        return Stream.<Target>concat(devices.stream(), tags.stream()).toList();
    }

    public Dashboard withWidgets(List<Widget> others) {
        return new Dashboard(id, createdAt, updatedAt, active, shareToken, settings, others, devices, tags);
    }

    /** About the length of its JSON. */
    public int size() {
        return settings.spec().size()
                + widgets.stream().mapToInt(widget -> widget.spec().size()).sum()
                + targets().stream().mapToInt(target -> target.spec().size()).sum();
    }
}
