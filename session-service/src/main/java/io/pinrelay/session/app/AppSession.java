package io.pinrelay.session.app;

import io.pinrelay.core.history.Telemetry;
import io.pinrelay.core.model.WidgetType;
import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.link.Conversation;
import io.pinrelay.session.link.Link;
import io.pinrelay.session.live.Ending;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.live.LiveDashboard;
import io.pinrelay.session.live.Relay;
import io.vertx.core.Future;
import java.time.Duration;

/** An app that has logged in. Writes are relayed on the spot; every other command waits its turn as a request. */
final class AppSession implements Conversation {
    private static final Duration IDLE = Duration.ofMinutes(5);

    /** Apps ask for a balance to buy widgets with. Here they are free. */
    private static final int ENERGY = 1_000_000;

    private final Link link;
    private final LiveAccount account;
    private final Telemetry telemetry;

    AppSession(Link link, LiveAccount account, Telemetry telemetry) {
        this.link = link;
        this.account = account;
        this.telemetry = telemetry;
        link.idleLimit(IDLE.toMillis());
    }

    @Override
    public void onFrame(int command, int id, Body body) {
        if (command == Command.WRITE) {
            write(id, body);
        } else {
            Request request = new Request(link, account, command, id, body.copy());
            link.await(id, () -> serve(request));
        }
    }

    @Override
    public void onEnd(Ending why, long now) {
        account.leave(link, now);
    }

    /** {@code dashboard[-target]·operation·…} */
    private void write(int id, Body body) {
        LiveDashboard dashboard = account.dashboard(body.numberBeforeDash());
        int target = body.followsDash() ? body.number() : 0;
        if (body.isWrite()) {
            if (!Relay.fromApp(link, dashboard, target, id, body, link.now())
                    && (!dashboard.model().settings().quiet()
                            || account.browsers().has(link))) {
                link.respond(id, Status.DEVICE_OFFLINE);
            }
        } else if (body.text().equals("vu")) {
            Request request = new Request(link, account, Command.WRITE, id, body.copy());
            link.await(id, () -> RunCommands.select(request, dashboard));
        }
    }

    /** The push services of the apps are gone, so the token is of no use. */
    private static Future<Void> addPushToken(Request request) {
        boolean wanted = request.dashboard().model().has(WidgetType.NOTIFICATION);
        return request.respond(wanted ? Status.OK : Status.NOT_ALLOWED);
    }

    private Future<Void> serve(Request request) {
        return switch (request.command()) {
            case Command.LOAD -> DashboardCommands.load(request);
            case Command.CREATE_DASHBOARD -> DashboardCommands.create(request);
            case Command.UPDATE_DASHBOARD -> DashboardCommands.update(request);
            case Command.UPDATE_SETTINGS -> DashboardCommands.updateSettings(request);
            case Command.DELETE_DASHBOARD -> DashboardCommands.delete(request);

            case Command.ACTIVATE -> RunCommands.activate(request);
            case Command.DEACTIVATE -> RunCommands.deactivate(request);
            case Command.APP_SYNC -> RunCommands.sync(request);

            case Command.GET_WIDGET -> WidgetCommands.get(request);
            case Command.CREATE_WIDGET -> WidgetCommands.create(request);
            case Command.UPDATE_WIDGET -> WidgetCommands.update(request);
            case Command.PROPERTY -> WidgetCommands.setProperty(request);
            case Command.DELETE_WIDGET -> WidgetCommands.delete(request);

            case Command.LIST_DEVICES -> DeviceCommands.list(request);
            case Command.GET_DEVICE -> DeviceCommands.get(request);
            case Command.CREATE_DEVICE -> DeviceCommands.create(request);
            case Command.UPDATE_DEVICE -> DeviceCommands.update(request);
            case Command.REFRESH_TOKEN -> DeviceCommands.refreshToken(request);
            case Command.DELETE_DEVICE -> DeviceCommands.delete(request);

            case Command.LIST_TAGS -> TagCommands.list(request);
            case Command.CREATE_TAG -> TagCommands.create(request);
            case Command.UPDATE_TAG -> TagCommands.update(request);
            case Command.DELETE_TAG -> TagCommands.delete(request);

            case Command.GET_SHARE_TOKEN -> SharingCommands.getToken(request);
            case Command.REFRESH_SHARE_TOKEN -> SharingCommands.refreshToken(request);
            case Command.SHARE -> SharingCommands.share(request);
            case Command.HISTORY -> HistoryCommands.read(request, telemetry);
            case Command.ERASE_CHART -> HistoryCommands.eraseChart(request);
            case Command.ERASE_DEVICE_HISTORY -> HistoryCommands.eraseDevices(request);

            case Command.ADD_PUSH_TOKEN -> addPushToken(request);
            case Command.GET_ENERGY -> request.reply(ENERGY);
            case Command.LOGOUT -> request.confirm().andThen(confirmed -> link.close(Ending.LOGGED_OUT));
            case Command.LOGIN, Command.GUEST_LOGIN, Command.REGISTER -> request.respond(Status.ALREADY_REGISTERED);
            default -> Future.succeededFuture();
        };
    }
}
