package io.pinrelay.session.app;

import io.pinrelay.core.Limits;
import io.pinrelay.core.model.Property;
import io.pinrelay.core.model.Widget;
import io.pinrelay.session.live.LiveDashboard;
import io.pinrelay.session.live.ProfileJson;
import io.pinrelay.session.live.Snapshot;
import io.vertx.core.Future;

/** Reading and editing single widgets. */
final class WidgetCommands {
    private WidgetCommands() {}

    static Future<Void> get(Request request) {
        LiveDashboard dashboard = request.dashboard();
        Widget widget = dashboard.model().widget(request.widgetId());
        return request.reply(new ProfileJson().widget(Snapshot.of(dashboard, widget), widget.id()));
    }

    static Future<Void> create(Request request) {
        LiveDashboard dashboard = request.dashboard();
        Widget.Given given = Widget.parsePlaced(request.json(Limits.WIDGET_BYTES));
        return request.editAndConfirm(dashboard, draft -> draft.addWidget(given));
    }

    static Future<Void> update(Request request) {
        LiveDashboard dashboard = request.dashboard();
        Widget.Given given = Widget.parsePlaced(request.json(Limits.WIDGET_BYTES));
        return request.editAndConfirm(dashboard, draft -> draft.updateWidget(given));
    }

    /** {@code dashboard·widget·name·value} */
    static Future<Void> setProperty(Request request) {
        LiveDashboard dashboard = request.dashboard();
        long widget = request.widgetId();
        Property property = Property.parse(request.body().text(), request.body().restAsText());
        return request.editAndConfirm(dashboard, draft -> draft.editWidget(widget, property::applyTo));
    }

    static Future<Void> delete(Request request) {
        LiveDashboard dashboard = request.dashboard();
        long widget = request.widgetId();
        return request.editAndConfirm(dashboard, draft -> draft.deleteWidget(widget));
    }
}
