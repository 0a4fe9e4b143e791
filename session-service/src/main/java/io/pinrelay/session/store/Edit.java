package io.pinrelay.session.store;

import io.pinrelay.core.history.SeriesRange;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Device;
import io.pinrelay.core.model.Target;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One dashboard, before and after an edit, and the pin states that change with it.
 *
 * @param before null if the edit creates it
 * @param after null if the edit deletes it
 * @param unattended whether it then has rules that fire with nobody connected
 */
public record Edit(
        int dashboard, @Nullable Dashboard before, @Nullable Dashboard after, List<Cell> cells, boolean unattended) {
    List<Target> newOrChangedTargets() {
        Set<Target> unchanged = Set.copyOf(targets(before));
        return targets(after).stream()
                .filter(target -> !unchanged.contains(target))
                .toList();
    }

    List<Long> deletedKeys() {
        List<Long> kept = targets(after).stream().map(Target::key).toList();
        return targets(before).stream()
                .map(Target::key)
                .filter(key -> !kept.contains(key))
                .toList();
    }

    List<SeriesRange> endedSeries() {
        List<Device> devices = before == null ? List.of() : before.devices();
        return devices.stream()
                .flatMap(
                        device -> successor(device)
                                .map(next -> device.series().endedBy(next.series()))
                                .orElseGet(device.series()::all)
                                .stream())
                .toList();
    }

    private Optional<Device> successor(Device device) {
        return Optional.ofNullable(after).flatMap(next -> next.findDevice(device.id()));
    }

    private static List<Target> targets(@Nullable Dashboard dashboard) {
        return dashboard == null ? List.of() : dashboard.targets();
    }
}
