package io.pinrelay.session.app;

import static java.util.Objects.requireNonNull;

import io.pinrelay.core.model.Draft;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.session.live.LiveDashboard;
import io.vertx.core.Future;
import java.util.function.Consumer;

/** An owner's commands about guests. */
final class SharingCommands {
    private SharingCommands() {}

    static Future<Void> getToken(Request request) {
        return replyWithToken(request, Draft::needShareToken);
    }

    static Future<Void> refreshToken(Request request) {
        return replyWithToken(request, Draft::refreshShareToken);
    }

    /** {@code dashboard·on} or {@code dashboard·off} */
    static Future<Void> share(Request request) {
        LiveDashboard dashboard = request.dashboard();
        String state = request.body().text();
        if (!state.equals("on") && !state.equals("off")) {
            throw Refusal.illegal("sharing is on or off");
        }
        return request.switches().share(dashboard, state.equals("on")).compose(committed -> request.confirm());
    }

    private static Future<Void> replyWithToken(Request request, Consumer<Draft> change) {
        LiveDashboard dashboard = request.dashboard();
        return edit(request, dashboard, change)
                .compose(committed ->
                        request.reply(requireNonNull(dashboard.model().shareToken())));
    }

    private static Future<Void> edit(Request request, LiveDashboard dashboard, Consumer<Draft> change) {
        return request.edit(dashboard, draft -> {
            dashboard.guests().expectNewsOf(request.id());
            change.accept(draft);
        });
    }
}
