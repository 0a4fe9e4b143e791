package io.pinrelay.session.app;

import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.live.AppSync;
import io.pinrelay.session.live.LiveDashboard;
import io.pinrelay.session.live.LiveDevice;
import io.pinrelay.session.live.MessageId;
import io.pinrelay.session.live.Switches;
import io.vertx.core.Future;
import java.util.List;

/** Running a dashboard: starting and stopping it, catching up with it, and choosing the device that it shows. */
final class RunCommands {
    private RunCommands() {}

    static Future<Void> activate(Request request) {
        LiveDashboard dashboard = request.dashboard();
        return request.switches().activate(dashboard).compose(committed -> {
            request.link().respond(request.id(), reportOffline(request, dashboard));
            return request.switches().announceStart(dashboard);
        });
    }

    static Future<Void> deactivate(Request request) {
        String asked = request.body().restAsText();
        List<LiveDashboard> dashboards =
                asked.isEmpty() ? List.copyOf(request.account().dashboards()) : List.of(request.dashboard());
        return request.switches().stop(dashboards, asked).compose(committed -> request.confirm());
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
                    String choice = dashboard.id() + "\0vu\0" + selector + "\0" + device;
                    dashboard.audience().send(request.link(), Command.APP_SYNC, request.id(), choice);
                    return Switches.syncAll(dashboard, target -> target == device);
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
}
