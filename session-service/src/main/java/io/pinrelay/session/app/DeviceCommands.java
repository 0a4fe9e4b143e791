package io.pinrelay.session.app;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.Limits;
import io.pinrelay.core.model.Device;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.live.LiveDashboard;
import io.pinrelay.session.live.ProfileJson;
import io.pinrelay.session.live.Snapshot;
import io.vertx.core.Future;

/** Reading and editing a dashboard's devices. */
final class DeviceCommands {
    private DeviceCommands() {}

    static Future<Void> list(Request request) {
        return request.reply(ProfileJson.deviceList(Snapshot.outline(request.dashboard())));
    }

    static Future<Void> get(Request request) {
        return reply(request, request.dashboard(), request.body().number());
    }

    static Future<Void> create(Request request) {
        LiveDashboard dashboard = request.dashboard();
        ObjectNode given = described(request);
        return request.edit(dashboard, draft -> draft.addDevice(given, true))
                .compose(committed -> reply(request, dashboard, Device.idOf(given)));
    }

    static Future<Void> update(Request request) {
        LiveDashboard dashboard = request.dashboard();
        ObjectNode given = described(request);
        return request.editAndConfirm(dashboard, draft -> draft.updateDevice(given));
    }

    /** {@code dashboard[·device]} */
    static Future<Void> refreshToken(Request request) {
        LiveDashboard dashboard = request.dashboard();
        int device = request.body().hasField() ? request.body().number() : 0;
        return request.edit(dashboard, draft -> draft.refreshToken(device))
                .compose(committed -> request.reply(
                        requireNonNull(dashboard.model().device(device).token())));
    }

    static Future<Void> delete(Request request) {
        LiveDashboard dashboard = request.dashboard();
        int device = request.body().number();
        return request.editAndConfirm(dashboard, draft -> draft.deleteDevice(device));
    }

    private static ObjectNode described(Request request) {
        ObjectNode given = request.json(Limits.WIDGET_BYTES);
        if (given.path("boardType").asText("").isEmpty()) {
            throw Refusal.illegal("a device needs a board type");
        }
        return given;
    }

    private static Future<Void> reply(Request request, LiveDashboard dashboard, int device) {
        return request.reply(ProfileJson.device(
                Snapshot.outline(dashboard), dashboard.model().device(device, Status.ILLEGAL_BODY)));
    }
}
