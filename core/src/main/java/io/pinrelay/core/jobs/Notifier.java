package io.pinrelay.core.jobs;

import io.vertx.core.Future;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an account's owner can do about its notifications. Futures complete on the caller's context. */
public interface Notifier {
    /**
     * One way of sending.
     *
     * @param problem why nothing can be sent this way, unless it is ready
     * @param handedOff whether Sidekiq does the sending
     */
    record Channel(boolean ready, @Nullable String problem, boolean handedOff) {}

    /** An ntfy topic, without its secrets. */
    record Topic(String url, boolean hasToken) {}

    record Channels(Channel push, @Nullable Topic topic, Channel mail, Channel webhook, Channel tweet, Channel sms) {}

    /** The outcome is {@code sent}, {@code handed off}, {@code retrying}, {@code failed} or {@code not sent}. */
    record Attempt(String outcome, String detail) {}

    /** If the same thing happened several times, the time and the id are the latest's. */
    record Delivery(long time, String id, String kind, String summary, String outcome, String detail, long times) {}

    Future<Channels> channels(long account);

    /** Fails with a refusal if the URL or the token is malformed. */
    Future<Void> useTopic(long account, String url, @Nullable String token);

    Future<Void> removeTopic(long account);

    Future<Attempt> testPush(long account, String owner);

    Future<Attempt> testMail(long account, String owner);

    /** The newest entries of the delivery log, newest first. */
    Future<List<Delivery>> log(long account, int most);
}
