package io.pinrelay.job.channel;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.job.Routes;
import io.pinrelay.job.channel.Result.Verdict;
import io.pinrelay.job.http.Request;
import io.pinrelay.job.http.Url;
import io.pinrelay.job.http.Web;
import io.pinrelay.job.store.NtfyAddress;
import io.pinrelay.job.store.Turn;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.InstantSource;

/** Publishes to the account's ntfy topic. */
record PushChannel(Web web, InstantSource clock) implements Channel {
    /** Ntfy takes a body of more than 4,096 bytes for an attachment, and its older releases one of just so many. */
    private static final int MESSAGE_BYTES = 4095;

    /**
     * Ntfy allows one more request every 5 s, but can ban an address that it refuses more often than every 6 s. A longer
     * pause costs a backlog no time, since the allowance adds up meanwhile.
     */
    private static final Duration RATE_LIMITED = Duration.ofSeconds(15);

    @Override
    public Future<Result> send(Turn turn, Future<String> cutOff) {
        NtfyAddress address = turn.ntfy();
        if (address == null) {
            return Future.succeededFuture(new Result(Verdict.PASSING, Routes.NO_NTFY));
        }
        Job.Push push = turn.job().getPush();
        String message = EncodedWords.start(push.getMessage(), MESSAGE_BYTES);
        Request request = Channels.identify(new Request("POST", Url.parse(address.url()), message), turn.job())
                .header("Content-Type", "text/plain; charset=utf-8");
        if (!push.getTitle().isBlank()) {
            request.header("X-Title", EncodedWords.of(push.getTitle()));
        }
        if (push.getUrgent()) {
            request.header("X-Priority", "4");
        }
        // A phone shows when a message arrived, and an old alarm must not pass for a new one.
        long late = Duration.ofMillis(clock.millis() - Channels.wantedAt(turn.job()))
                .toMinutes();
        if (late >= 2) {
            request.header("X-Tags", "delayed " + late + " min");
        }
        if (address.token() != null) {
            request.header("Authorization", "Bearer " + address.token());
        }
        return web.call(request, cutOff)
                .map(reply -> reply.isSuccess()
                        ? new Result(Verdict.DONE, "HTTP " + reply.status())
                        : Result.of(reply, clock.instant())
                                .pausingAtLeast(reply.status() == 429 ? RATE_LIMITED : Duration.ZERO));
    }
}
