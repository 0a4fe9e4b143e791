package io.pinrelay.core.history;

import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Device;
import io.pinrelay.core.model.Spec;
import io.pinrelay.protocol.Pin;
import java.util.List;

/** The series of some pins of a device, with the names that an export gives them. */
public record Source(int dashboard, String dashboardName, int device, String deviceName, List<Series> pins) {
    public record Series(String pin, long id) {}

    public static Source of(Dashboard dashboard, Device device, List<Pin> pins) {
        return new Source(
                dashboard.id(),
                name(dashboard.settings().spec()),
                device.id(),
                name(device.spec()),
                pins.stream()
                        .map(pin -> new Series(pin.toString(), device.series().of(pin)))
                        .toList());
    }

    private static String name(Spec spec) {
        return spec.tree().path("name").asText();
    }
}
