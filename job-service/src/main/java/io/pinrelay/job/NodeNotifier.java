package io.pinrelay.job;

import io.pinrelay.core.Hop;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.Notifier;
import io.pinrelay.job.store.DeliveryLog;
import io.pinrelay.job.store.NtfyAddress;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@link Notifications} for the other services of a node. Its HTTP and mail clients belong to this context. */
record NodeNotifier(Context context, Notifications notifications, Routes routes) implements Notifier {
    @Override
    public Future<Channels> channels(long account) {
        return notifications.ntfy(account).map(this::channels);
    }

    @Override
    public Future<Void> useTopic(long account, String url, @Nullable String token) {
        return notifications.setNtfy(account, url, token).mapEmpty();
    }

    @Override
    public Future<Void> removeTopic(long account) {
        return notifications.removeNtfy(account).mapEmpty();
    }

    @Override
    public Future<Attempt> testPush(long account, String owner) {
        return Hop.to(context, () -> notifications.testPush(account, owner)).map(NodeNotifier::attempt);
    }

    @Override
    public Future<Attempt> testMail(long account, String owner) {
        return Hop.to(context, () -> notifications.testMail(account, owner)).map(NodeNotifier::attempt);
    }

    @Override
    public Future<List<Delivery>> log(long account, int most) {
        return notifications
                .log(account, most)
                .map(entries -> entries.stream().map(NodeNotifier::delivery).toList());
    }

    private Channels channels(Optional<NtfyAddress> ntfy) {
        return new Channels(
                channel(Job.WorkCase.PUSH, ntfy.isPresent()),
                ntfy.map(address -> new Topic(address.topic(), address.token() != null))
                        .orElse(null),
                channel(Job.WorkCase.MAIL, false),
                channel(Job.WorkCase.WEBHOOK, false),
                channel(Job.WorkCase.TWEET, false),
                channel(Job.WorkCase.SMS, false));
    }

    private Channel channel(Job.WorkCase kind, boolean hasNtfy) {
        Optional<String> obstacle = routes.obstacle(kind, hasNtfy);
        return new Channel(obstacle.isEmpty(), obstacle.orElse(null), routes.handsOff(kind));
    }

    private static Attempt attempt(Notifications.TestResult result) {
        return new Attempt(result.outcome().toString(), result.detail());
    }

    private static Delivery delivery(DeliveryLog.Entry entry) {
        return new Delivery(
                entry.at().toEpochMilli(),
                entry.id(),
                entry.kind().name().toLowerCase(Locale.ROOT),
                entry.summary(),
                entry.outcome().toString(),
                entry.detail(),
                entry.times());
    }
}
