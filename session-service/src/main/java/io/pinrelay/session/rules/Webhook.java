package io.pinrelay.session.rules;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.core.Limits;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.model.Widget;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A webhook widget, which turns a pin's value into a request.
 *
 * @param bare the request with its placeholders still in it
 * @param bodyFormat how a value is written into the body, which the Content-Type header decides
 */
public record Webhook(int target, Pin pin, Job.Webhook bare, Escaping bodyFormat) {
    private static final Pattern PLACEHOLDER =
            Pattern.compile("/pin(?:\\[(\\d)])?/|%s|/datetime_iso/|device_owner_email");
    private static final Pattern DOT_SEGMENT = Pattern.compile("[^?#]*/\\.\\.?([/?#]|$)");

    static Optional<Webhook> read(Widget widget) {
        JsonNode json = widget.spec().tree();
        String url = json.path("url").asText("").strip();
        if (url.isEmpty() || widget.pins().isEmpty()) {
            return Optional.empty();
        }
        Job.Webhook.Builder request = Job.Webhook.newBuilder()
                .setWidget(widget.id())
                .setMethod(json.path("method").asText("GET"))
                .setUrl(url);
        for (JsonNode header : json.path("headers")) {
            String name = header.path("name").asText("").strip();
            if (!name.isEmpty()) {
                request.addHeadersBuilder()
                        .setName(name)
                        .setValue(header.path("value").asText(""));
            }
        }
        Optional<String> contentType = request.getHeadersList().stream()
                .filter(header -> header.getName().equalsIgnoreCase("Content-Type"))
                .map(Job.Header::getValue)
                .findFirst();
        contentType.ifPresent(type -> request.setBody(json.path("body").asText("")));
        return Optional.of(new Webhook(
                widget.target(), widget.pins().getFirst(), request.build(), Escaping.of(contentType.orElse(""))));
    }

    public long id() {
        return bare.getWidget();
    }

    /** Refuses a value that makes the request too long, or takes it to another path. */
    public Job.Webhook request(String value, String owner, long now) {
        String[] fields = value.split("\0", -1);
        Function<MatchResult, String> text = found -> switch (found.group()) {
            case "/pin/", "%s" -> String.join(",", fields);
            case "/datetime_iso/" ->
                Instant.ofEpochMilli(now).truncatedTo(ChronoUnit.SECONDS).toString();
            case "device_owner_email" -> owner;
            default -> {
                int index = Integer.parseInt(found.group(1));
                yield index < fields.length ? fields[index] : "";
            }
        };
        String url = Escaping.URL.fill(bare.getUrl(), PLACEHOLDER, text);
        String body = bodyFormat.fill(bare.getBody(), PLACEHOLDER, text);
        if (Math.max(url.length(), body.length()) > Limits.JOB_TEXT) {
            throw Refusal.illegal("with its values filled in, the request is too long");
        }
        // No encoding protects these: servers take %2E for a dot.
        if (DOT_SEGMENT.matcher(url).lookingAt()
                && !DOT_SEGMENT.matcher(bare.getUrl()).lookingAt()) {
            throw Refusal.illegal("a value of one or two dots cannot be part of a path");
        }
        return bare.toBuilder().setUrl(url).setBody(body).build();
    }
}
