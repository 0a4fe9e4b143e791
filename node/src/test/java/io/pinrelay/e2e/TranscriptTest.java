package io.pinrelay.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import io.pinrelay.e2e.client.Json;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Conversations recorded from the legacy server. */
class TranscriptTest extends OnSharedNode {

    static Stream<Named<JsonNode>> conversations() throws IOException {
        try (var in = TranscriptTest.class.getResourceAsStream("/transcripts.json")) {
            return Json.parse(new String(in.readAllBytes(), UTF_8))
                    .valueStream()
                    .map(conversation -> Named.of(conversation.get("name").asText(), conversation));
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("conversations")
    void plays(JsonNode conversation) {
        String name = conversation.get("name").asText();
        if (name.equals("device-new-commands")) {
            expectTheTimeBeforeTheLastStep((ArrayNode) conversation.get("steps"));
        }
        closing(new Replay(node)).play(conversation);
    }

    /** That conversation allows added replies. The legacy server left {@code utc} unanswered, and we answer it. */
    private void expectTheTimeBeforeTheLastStep(ArrayNode steps) {
        String body = "utc\0time\0" + node.now().toEpochMilli();
        steps.insert(steps.size() - 1, Json.object("to: 'dev0', cmd: 17, id: 7").put("body", body));
    }
}
