package io.pinrelay.admin.own;

import io.pinrelay.admin.api.ApiRequest;
import io.pinrelay.admin.api.Operations;
import io.pinrelay.admin.api.Routes;
import io.pinrelay.core.account.Caller;
import io.pinrelay.core.jobs.Notifier;
import io.vertx.core.Future;
import java.util.List;

/** Notification channels and the delivery log. They are in Postgres, so any node serves them itself. */
record NotificationRoutes(Notifier notifier, AtOnce tests) implements Routes {
    @Override
    public List<String> parts() {
        return List.of("notifications.yaml");
    }

    @Override
    public void register(Operations on) {
        on.json("readChannels", request -> notifier.channels(request.caller().account()));
        on.json("usePushTopic", this::useTopic);
        on.json("removePushTopic", this::removeTopic);
        on.json("testChannel", tests.of(this::test));
        on.json("readDeliveryLog", request -> notifier.log(request.caller().account(), request.integer("limit")));
    }

    /** The audit log does not get the topic, since its name may be all that protects it. */
    private Future<Notifier.Channels> useTopic(ApiRequest request) {
        Caller caller = request.caller();
        String url = request.body().path("url").asText();
        return notifier.useTopic(
                        caller.account(), url, request.body().path("token").textValue())
                .compose(stored -> request.audit("push.set", caller.label()))
                .compose(noted -> notifier.channels(caller.account()));
    }

    private Future<Void> removeTopic(ApiRequest request) {
        Caller caller = request.caller();
        return notifier.removeTopic(caller.account()).compose(removed -> request.audit("push.remove", caller.label()));
    }

    private Future<Notifier.Attempt> test(ApiRequest request) {
        Caller caller = request.caller();
        return request.text("channel").equals("mail")
                ? notifier.testMail(caller.account(), caller.email())
                : notifier.testPush(caller.account(), caller.email());
    }
}
