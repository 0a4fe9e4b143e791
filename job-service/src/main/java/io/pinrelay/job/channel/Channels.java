package io.pinrelay.job.channel;

import io.pinrelay.core.jobs.Answers;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.job.JobSettings;
import io.pinrelay.job.channel.Result.Verdict;
import io.pinrelay.job.http.Request;
import io.pinrelay.job.http.Resolver;
import io.pinrelay.job.http.Web;
import io.pinrelay.job.store.Turn;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.net.TrustOptions;
import io.vertx.ext.mail.MailConfig;
import java.time.Duration;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes one attempt at a job of any kind that the node can do. Its clients close with the verticle that made it. */
public final class Channels {
    /**
     * The network, as far as a test needs to replace it.
     *
     * @param trust null for the system's authorities
     * @param callTime for an HTTP call, with its look-ups, redirects and answer
     */
    public record Network(Resolver resolver, @Nullable TrustOptions trust, Duration callTime) {
        public static Network real(Vertx vertx) {
            return new Network(Resolver.of(vertx), null, Duration.ofSeconds(15));
        }
    }

    private static final Duration MAIL_TIME = Duration.ofSeconds(40);

    private final Map<Job.WorkCase, Channel> channels = new EnumMap<>(Job.WorkCase.class);
    private final Vertx vertx;
    private final Duration callTime;

    public Channels(Vertx vertx, JobSettings settings, Network network, Answers answers, InstantSource clock) {
        this.vertx = vertx;
        this.callTime = network.callTime();
        Web web = new Web(vertx, settings.allowed(), network.resolver(), network.trust());
        channels.put(Job.WorkCase.PUSH, new PushChannel(web, clock));
        channels.put(Job.WorkCase.WEBHOOK, new WebhookChannel(vertx, web, answers, clock));
        JobSettings.Mail mail = settings.mail();
        if (mail != null) {
            MailConfig config = mail.server().config().setTrustOptions(network.trust());
            channels.put(Job.WorkCase.MAIL, new MailChannel(vertx, config, mail.from()));
        }
    }

    /**
     * Never fails, and ends in time.
     *
     * @param cutOff ends the attempt, with the reason that it is completed with. The time-out does so too.
     */
    public Future<Result> send(Turn turn, Promise<String> cutOff) {
        Channel channel = channels.get(turn.job().getWorkCase());
        if (channel == null) {
            return Future.succeededFuture(new Result(Verdict.NOT_HERE, "this node cannot send it"));
        }
        Duration time = turn.job().hasMail() ? MAIL_TIME : callTime;
        long timer =
                vertx.setTimer(time.toMillis(), late -> cutOff.tryComplete("no answer in " + time.toSeconds() + " s"));
        return Future.succeededFuture()
                .compose(now -> attempt(channel, turn, cutOff.future()))
                .otherwise(Result::of)
                .andThen(ended -> vertx.cancelTimer(timer));
    }

    /** Lets the receiver tell a repeat from a new job. */
    static Request identify(Request request, Job job) {
        return request.headerIfAbsent("Idempotency-Key", job.getId()).headerIfAbsent("User-Agent", "Pinrelay");
    }

    static long wantedAt(Job job) {
        return Math.max(job.getCreatedAt(), job.getNotBefore());
    }

    private static Future<Result> attempt(Channel channel, Turn turn, Future<String> cutOff) {
        try {
            return channel.send(turn, cutOff);
        } catch (IllegalArgumentException malformed) {
            return Future.succeededFuture(new Result(Verdict.PERMANENT, String.valueOf(malformed.getMessage())));
        }
    }
}
