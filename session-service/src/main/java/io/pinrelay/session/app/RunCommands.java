package io.pinrelay.session.app;

import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.live.AppSync;
import io.pinrelay.session.live.DeviceSync;
import io.pinrelay.session.live.LiveDashboard;
import io.pinrelay.session.live.LiveDevice;
import io.pinrelay.session.live.MessageId;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.List;
import java.util.function.IntPredicate;

/** Running a dashboard: starting and stopping it, catching up with it, and choosing the device that it shows. */
final class RunCommands {
    private RunCommands() {}

    static Future<Void> activate(Request request) {
        LiveDashboard dashboard = request.dashboard();
        return request.edit(dashboard, draft -> draft.setActive(true)).compose(committed -> {
            dashboard.devices().forEach(DeviceSync::pinModes);
            request.link().respond(request.id(), reportOffline(request, dashboard));
            tellOthers(request, dashboard, Command.ACTIVATE, Integer.toString(dashboard.id()));
            return syncAllApps(dashboard, target -> true);
        });
    }

    static Future<Void> deactivate(Request request) {
        String asked = request.body().restAsText();
        Collection<LiveDashboard> dashboards =
                asked.isEmpty() ? request.account().dashboards() : List.of(request.dashboard());
        return Future.all(List.copyOf(dashboards).stream()
                        .map(dashboard -> request.edit(dashboard, draft -> draft.setActive(false)))
                        .toList())
                .compose(committed -> {
                    request.account().apps().send(request.link(), Command.DEACTIVATE, request.id(), asked);
                    dashboards.forEach(stopped -> stopped.guests()
                            .watching()
                            .send(null, Command.DEACTIVATE, request.id(), Integer.toString(stopped.id())));
                    return request.confirm();
                });
    }

    /** {@code dashboard[-device]} */
    static Future<Void> sync(Request request) {
        LiveDashboard dashboard = request.dashboard();
        Body body = request.body();
        boolean all = !body.followsDash();
        int device = all ? 0 : body.number();
        return request.confirm()
                .compose(confirmed -> AppSync.send(dashboard, target -> all || target == device, request.link()));
    }

    /** {@code selector·device}. The account's other apps follow, since they share the selector. */
    static Future<Void> select(Request request, LiveDashboard dashboard) {
        long selector = request.widgetId();
        int device = request.body().number();
        return request.editAndConfirm(dashboard, draft -> draft.select(selector, device))
                .compose(confirmed -> {
                    tellOthers(
                            request, dashboard, Command.APP_SYNC, dashboard.id() + "\0vu\0" + selector + "\0" + device);
                    return syncAllApps(dashboard, target -> target == device);
                });
    }

    /** Tells of each offline device if there are others online, and gives the status of the activation itself. */
    private static Status reportOffline(Request request, LiveDashboard dashboard) {
        if (dashboard.model().settings().quiet()) {
            return Status.OK;
        }
        if (dashboard.devices().stream().noneMatch(LiveDevice::isOnline)) {
            return Status.DEVICE_OFFLINE;
        }
        dashboard.devices().stream()
                .filter(device -> !device.isOnline())
                .forEach(device -> request.link().respond(MessageId.OFFLINE_AT_ACTIVATION, Status.DEVICE_OFFLINE));
        return Status.OK;
    }

    private static Future<Void> syncAllApps(LiveDashboard dashboard, IntPredicate wanted) {
        return Future.all(dashboard.audience().list().stream()
                        .map(app -> AppSync.send(dashboard, wanted, app))
                        .toList())
                .mapEmpty();
    }

    private static void tellOthers(Request request, LiveDashboard dashboard, int command, String body) {
        dashboard.audience().send(request.link(), command, request.id(), body);
    }
}
