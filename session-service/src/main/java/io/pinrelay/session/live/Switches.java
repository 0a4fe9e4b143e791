package io.pinrelay.session.live;

import io.pinrelay.protocol.Command;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Starting, stopping and sharing dashboards, for every transport: the edits that the account's other apps are told of.
 *
 * @param by the app that asks, which hears nothing but its answer
 * @param id the message id under which the others hear of it
 */
public record Switches(LiveAccount account, @Nullable Peer by, int id) {
    /** Completes at the commit. The apps get the values after that, each as fast as it reads. */
    public Future<Void> start(LiveDashboard dashboard) {
        return activate(dashboard).onSuccess(committed -> announceStart(dashboard));
    }

    /** The first half of a start, after which an app gets its answer. */
    public Future<Void> activate(LiveDashboard dashboard) {
        return account.editor()
                .edit(dashboard.id(), draft -> draft.setActive(true))
                .onSuccess(committed -> dashboard.devices().forEach(DeviceSync::pinModes));
    }

    /** The second half. It completes when every app has been sent the values. */
    public Future<Void> announceStart(LiveDashboard dashboard) {
        dashboard.audience().send(by, Command.ACTIVATE, id, Integer.toString(dashboard.id()));
        return syncAll(dashboard, target -> true);
    }

    public Future<Void> stop(LiveDashboard dashboard) {
        return stop(List.of(dashboard), Integer.toString(dashboard.id()));
    }

    /** The owner's other apps are told what was asked, which is empty for all dashboards. */
    public Future<Void> stop(List<LiveDashboard> dashboards, String asked) {
        return Future.all(dashboards.stream()
                        .map(dashboard -> account.editor().edit(dashboard.id(), draft -> draft.setActive(false)))
                        .toList())
                .onSuccess(committed -> {
                    account.apps().send(by, Command.DEACTIVATE, id, asked);
                    dashboards.forEach(stopped ->
                            stopped.guests().watching().send(Command.DEACTIVATE, id, Integer.toString(stopped.id())));
                })
                .mapEmpty();
    }

    public Future<Void> share(LiveDashboard dashboard, boolean on) {
        return account.editor()
                .edit(dashboard.id(), draft -> {
                    dashboard.guests().expectNewsOf(id);
                    draft.share(on);
                })
                .onSuccess(committed ->
                        account.apps().send(by, Command.SHARE, id, dashboard.id() + (on ? "\0on" : "\0off")));
    }

    public static Future<Void> syncAll(LiveDashboard dashboard, IntPredicate wanted) {
        return Future.all(dashboard.audience().list().stream()
                        .map(app -> AppSync.send(dashboard, wanted, app))
                        .toList())
                .mapEmpty();
    }
}
