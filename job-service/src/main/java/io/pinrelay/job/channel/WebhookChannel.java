package io.pinrelay.job.channel;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.pinrelay.core.jobs.Answers;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.job.channel.Result.Verdict;
import io.pinrelay.job.http.Request;
import io.pinrelay.job.http.Url;
import io.pinrelay.job.http.Web;
import io.pinrelay.job.store.Turn;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.internal.VertxInternal;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;

/** Calls a webhook, and takes its answer back to the device. */
record WebhookChannel(Vertx vertx, Web web, Answers answers, InstantSource clock) implements Channel {
    private static final Duration FRESH = Duration.ofSeconds(30);

    @Override
    public Future<Result> send(Turn turn, Future<String> cutOff) {
        Job.Webhook webhook = turn.job().getWebhook();
        Request request = new Request(webhook.getMethod(), Url.parse(webhook.getUrl()), webhook.getBody());
        webhook.getHeadersList().stream()
                .filter(header -> !header.getName().isBlank())
                .forEach(header -> request.header(header.getName().strip(), header.getValue()));
        return web.callForResult(Channels.identify(request, turn.job()), cutOff).compose(reply -> {
            if (reply.isSuccess() || reply.pointsToResult()) {
                return answer(turn, reply.isSuccess() ? reply.body() : Buffer.buffer())
                        .map(lost -> new Result(
                                Verdict.DONE,
                                reply + lost.map(why -> "; " + why).orElse("")));
            }
            return Future.succeededFuture(Result.of(reply, clock.instant()));
        });
    }

    /** Gives the reason if the device did not get it. */
    private Future<Optional<String>> answer(Turn turn, Buffer body) {
        if (body.length() == 0) {
            return Future.succeededFuture(Optional.empty());
        }
        boolean old = clock.millis() - Channels.wantedAt(turn.job()) > FRESH.toMillis();
        if (old || (turn.failures() > 0 && turn.more())) {
            return Future.succeededFuture(Optional.of("the answer came too late for the device"));
        }
        Promise<Optional<String>> here = ((VertxInternal) vertx).promise();
        Future.succeededFuture()
                .compose(now -> answers.deliver(turn.job(), body.getBytes()))
                .onComplete(here);
        // The call has been made, so nothing that goes wrong here may cause another.
        return here.future().timeout(5, SECONDS).otherwise(Optional.of("the answer could not be passed on"));
    }
}
