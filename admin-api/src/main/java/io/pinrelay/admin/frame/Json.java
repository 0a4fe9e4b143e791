package io.pinrelay.admin.frame;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.pinrelay.core.Limits;
import io.pinrelay.protocol.Refusal;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.time.Instant;

/** JSON as the API reads and writes it. */
final class Json {
    static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(Limits.JSON_DEPTH)
                            .build())
                    .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .registerModule(new SimpleModule().addSerializer(Instant.class, new EpochMillis()));

    /** Keeps a number's digits: as a double, 0.0001 would reach a device as 1.0E-4. */
    private static final ObjectReader EXACT = MAPPER.reader()
            .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .without(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES);

    /** Beyond any double. Checking a number against a schema takes time that grows with its exponent. */
    private static final int LARGEST_SCALE = 400;

    private static final class EpochMillis extends JsonSerializer<Instant> {
        @Override
        public void serialize(Instant time, JsonGenerator out, SerializerProvider unused) throws IOException {
            out.writeNumber(time.toEpochMilli());
        }
    }

    private Json() {}

    /** The refusal tells where the fault is but quotes nothing, since the body may hold a password. */
    static JsonNode parse(Buffer body) {
        try {
            return finite(EXACT.readTree(body.getBytes()));
        } catch (StreamConstraintsException e) {
            throw Refusal.illegal("the body is nested deeper than " + Limits.JSON_DEPTH
                    + " levels, or has a number or a name that is far too long");
        } catch (NumberFormatException e) {
            throw outOfRange();
        } catch (IOException e) {
            JsonLocation at = e instanceof JsonProcessingException syntax ? syntax.getLocation() : null;
            throw Refusal.illegal("the body is not JSON, or names a field twice"
                    + (at == null ? "" : ": see line " + at.getLineNr() + ", column " + at.getColumnNr()));
        }
    }

    static void send(HttpServerResponse response, int status, Object value) {
        try {
            Buffer json = Buffer.buffer(MAPPER.writeValueAsBytes(value)).appendString("\n");
            response.setStatusCode(status)
                    .putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
                    .end(json);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    private static JsonNode finite(JsonNode node) {
        if (node.isNumber()
                && (Math.abs((long) node.decimalValue().scale()) > LARGEST_SCALE
                        || !Double.isFinite(node.asDouble()))) {
            throw outOfRange();
        }
        node.forEach(Json::finite);
        return node;
    }

    private static Refusal outOfRange() {
        return Refusal.illegal("a number in the body is too large or too small");
    }
}
