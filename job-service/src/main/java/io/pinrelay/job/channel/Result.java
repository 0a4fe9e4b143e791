package io.pinrelay.job.channel;

import io.pinrelay.job.http.CallFailure;
import io.pinrelay.job.http.Reply;
import java.time.Duration;
import java.time.Instant;

/**
 * How one attempt at a job went.
 *
 * @param detail for the delivery log
 * @param pause how long the receiver has asked to be left alone
 */
public record Result(Verdict verdict, String detail, Duration pause) {
    public enum Verdict {
        DONE,
        /** It may work later. */
        PASSING,
        /** It will not work with this node's settings. */
        NOT_HERE,
        PERMANENT
    }

    /** For a 429 that comes without Retry-After. */
    private static final Duration RATE_LIMITED = Duration.ofSeconds(5);

    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

    Result(Verdict verdict, String detail) {
        this(verdict, detail, Duration.ZERO);
    }

    /** For a reply that is no success. */
    static Result of(Reply reply, Instant now) {
        int status = reply.status();
        if (status != 408 && status != 425 && status != 429 && status < 500) {
            return new Result(Verdict.PERMANENT, reply.toString());
        }
        Duration pause = reply.retryAfter(now).orElse(status == 429 ? RATE_LIMITED : Duration.ZERO);
        return new Result(
                Verdict.PASSING, reply.toString(), pause.compareTo(LONGEST_PAUSE) > 0 ? LONGEST_PAUSE : pause);
    }

    Result pausingAtLeast(Duration shortest) {
        return pause.compareTo(shortest) < 0 ? new Result(verdict, detail, shortest) : this;
    }

    static Result of(Throwable cause) {
        CallFailure failure = CallFailure.of(cause);
        return new Result(failure.isForbidden() ? Verdict.NOT_HERE : Verdict.PASSING, failure.reason());
    }
}
