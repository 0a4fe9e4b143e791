package io.pinrelay.session.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.model.Spec;
import io.pinrelay.core.model.Widget;
import io.pinrelay.protocol.Refusal;
import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebhookTest {
    private static final String HOSTILE = "a\"b\\c&d=e#f/../<g>\r\n ü€😀/pin/%s";

    @Test
    void everyPlaceholderIsFilled() {
        Job.Webhook request = request(
                "https://example.com/?a=/pin[0]/&b=/pin[1]/&c=/pin[9]/&d=/pin/&e=%s&f=/datetime_iso/&g=device_owner_email",
                null, "", "1\0002");
        assertThat(request.getUrl())
                .isEqualTo(
                        "https://example.com/?a=1&b=2&c=&d=1%2C2&e=1%2C2&f=1970-01-01T00%3A00%3A00Z&g=owner%40example.com");
    }

    @Test
    void aValueStaysOneParameterOfTheAddress() {
        URI url = URI.create(
                request("https://example.com/in?v=/pin/", null, "", HOSTILE).getUrl());
        assertThat(url.getPath()).isEqualTo("/in");
        assertThat(url.getRawQuery()).doesNotContain("&").containsOnlyOnce("=");
        assertThat(url.getQuery()).isEqualTo("v=" + HOSTILE);
        assertThatThrownBy(() -> request("https://example.com/a//pin//b", null, "", ".."))
                .isInstanceOf(Refusal.class);
        assertThat(request("https://example.com/a?b=//pin/", null, "", "..").getUrl())
                .endsWith("?b=/..");
    }

    @Test
    void aValueStaysOneValueOfAJsonBody() {
        String template = "{\"say \\\"\": \"it is /pin/\", \"bare\": /pin/}";
        JsonNode body = Spec.parse(request("https://example.com/", "application/json; charset=utf-8", template, HOSTILE)
                .getBody());
        assertThat(body).hasSize(2);
        assertThat(body.path("say \"").textValue()).isEqualTo("it is " + HOSTILE);
        assertThat(body.path("bare").textValue()).isEqualTo(HOSTILE);
    }

    @ParameterizedTest
    @CsvSource({
        "21.50, 21.50",
        "12345678901234567890, 12345678901234567890",
        "+.5, 0.5",
        "007, 7.0",
        "true, true",
        "nan, \"nan\""
    })
    void aBareNumberStaysANumberInJson(String value, String written) {
        assertThat(request("https://example.com/", "application/json", "[/pin/]", value)
                        .getBody())
                .isEqualTo("[" + written + "]");
    }

    @ParameterizedTest
    @CsvSource({
        "application/x-www-form-urlencoded, v=%3Ca%26b%3E",
        "text/xml, v=&lt;a&amp;b&gt;",
        "text/plain, v=<a&b>",
        ", ''"
    })
    void theContentTypeDecidesHowTheBodyIsWritten(String contentType, String body) {
        assertThat(request("https://example.com/", contentType, "v=/pin/", "<a&b>")
                        .getBody())
                .isEqualTo(body);
    }

    @Test
    void aRequestPastTheLimitIsRefused() {
        assertThatThrownBy(
                        () -> request("https://example.com/", "text/plain", "/pin/".repeat(4_000), "x".repeat(60_000)))
                .isInstanceOf(Refusal.class);
    }

    private static Job.Webhook request(String url, String contentType, String body, String value) {
        ObjectNode json = Spec.parse("{}")
                .put("type", "WEBHOOK")
                .put("pinType", "VIRTUAL")
                .put("pin", 1)
                .put("url", url)
                .put("body", body);
        if (contentType != null) {
            json.putArray("headers").addObject().put("name", "content-type").put("value", contentType);
        }
        return Webhook.read(Widget.of(json)).orElseThrow().request(value, "owner@example.com", 0);
    }
}
