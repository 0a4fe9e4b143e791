package io.pinrelay.job.http;

import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an endpoint answered.
 *
 * @param flaw why the body is empty though the endpoint may have had one to give
 */
public record Reply(
        int status, MultiMap headers, Buffer body, @Nullable String flaw) {
    public boolean isSuccess() {
        return status / 100 == 2;
    }

    /** Whether the status says that the endpoint has done the work, and that its result is elsewhere. */
    public boolean pointsToResult() {
        return status == 302 || status == 303;
    }

    boolean asksToResend() {
        return status == 301 || status == 307 || status == 308;
    }

    /** Retry-After, which is a number of seconds or a date. */
    public Optional<Duration> retryAfter(Instant now) {
        try {
            return Optional.ofNullable(headers.get("Retry-After"))
                    .map(text -> text.matches("\\d{1,15}")
                            ? Duration.ofSeconds(Long.parseLong(text))
                            : Duration.between(now, ZonedDateTime.parse(text, DateTimeFormatter.RFC_1123_DATE_TIME)));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    Reply flawed(String reason) {
        return new Reply(status, headers, Buffer.buffer(), reason);
    }

    /** For the delivery log. The endpoint's own words stay out, since they may echo a secret. */
    @Override
    public String toString() {
        return "HTTP " + status + (flaw == null ? "" : "; " + flaw);
    }
}
