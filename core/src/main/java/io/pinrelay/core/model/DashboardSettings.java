package io.pinrelay.core.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/**
 * A dashboard's name, looks and switches. All but the spec is read out of the spec.
 *
 * @param announcesApps whether devices are told when apps come and go
 * @param quiet whether apps are spared the news that a device is offline
 * @param shared whether guests may come in and write
 */
public record DashboardSettings(boolean announcesApps, boolean quiet, boolean shared, Spec spec) {
    private static final List<String> KEPT_ELSEWHERE = List.of(
            "id", "widgets", "devices", "tags", "isActive", "createdAt", "updatedAt", "sharedToken", "pinsStorage");
    private static final List<String> ADJUSTABLE = List.of(
            "name",
            "theme",
            "isShared",
            "keepScreenOn",
            "isAppConnectedOn",
            "isNotificationsOff",
            "widgetBackgroundOn",
            "color",
            "isDefaultColor");

    public static DashboardSettings of(ObjectNode json) {
        return new DashboardSettings(
                json.path("isAppConnectedOn").asBoolean(),
                json.path("isNotificationsOff").asBoolean(),
                json.path("isShared").asBoolean(),
                Spec.of(json));
    }

    /** The settings within a whole dashboard that an app sent. */
    static DashboardSettings within(ObjectNode dashboard) {
        ObjectNode json = dashboard.objectNode().setAll(dashboard);
        return of(Defaults.fill(json.remove(KEPT_ELSEWHERE), "dashboard"));
    }

    DashboardSettings withShared(boolean on) {
        return of(spec.tree().put("isShared", on));
    }

    /** Replaces all that an app's settings page shows: what it leaves out is switched off. */
    public DashboardSettings adjust(ObjectNode given) {
        return of(spec.tree().remove(ADJUSTABLE).setAll(Defaults.fill(given.retain(ADJUSTABLE), "settings")));
    }
}
