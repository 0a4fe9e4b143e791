package io.pinrelay.session.app;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.Limits;
import io.pinrelay.core.model.Tag;
import io.pinrelay.session.live.LiveDashboard;
import io.vertx.core.Future;
import java.util.stream.Collectors;

/** Reading and editing a dashboard's tags. */
final class TagCommands {
    private TagCommands() {}

    static Future<Void> list(Request request) {
        return request.reply(request.dashboard().model().tags().stream()
                .map(tag -> tag.spec().json())
                .collect(Collectors.joining(",", "[", "]")));
    }

    static Future<Void> create(Request request) {
        LiveDashboard dashboard = request.dashboard();
        ObjectNode given = request.json(Limits.WIDGET_BYTES);
        return request.edit(dashboard, draft -> draft.addTag(given))
                .compose(committed -> request.reply(
                        dashboard.model().tag(Tag.idOf(given)).spec().json()));
    }

    static Future<Void> update(Request request) {
        LiveDashboard dashboard = request.dashboard();
        ObjectNode given = request.json(Limits.WIDGET_BYTES);
        return request.editAndConfirm(dashboard, draft -> draft.updateTag(given));
    }

    static Future<Void> delete(Request request) {
        LiveDashboard dashboard = request.dashboard();
        int tag = request.body().number();
        return request.editAndConfirm(dashboard, draft -> draft.deleteTag(tag));
    }
}
