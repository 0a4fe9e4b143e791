package io.pinrelay.session.rules;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.model.Widget;
import io.pinrelay.protocol.Pin;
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
public record Webhook(Pin pin, Job.Webhook bare, Escaping bodyFormat) {
    private static final Pattern PLACEHOLDER =
            Pattern.compile("/pin(?:\\[(\\d)])?/|%s|/datetime_iso/|device_owner_email");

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
        return Optional.of(new Webhook(widget.pins().get(0), request.build(), Escaping.of(contentType.orElse(""))));
    }

    /** Refuses to make a request that is over the limit. */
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
        return bare.toBuilder()
                .setUrl(Escaping.URL.fill(bare.getUrl(), PLACEHOLDER, text))
                .setBody(bodyFormat.fill(bare.getBody(), PLACEHOLDER, text))
                .build();
    }
}
