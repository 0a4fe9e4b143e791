package io.pinrelay.admin.frame;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.buffer.Buffer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaTest {
    private final Schema schema = new Schema("the body", json("""
            {"type": "object", "required": ["password"], "additionalProperties": false, "properties": {
              "password": {"type": "string", "minLength": 8},
              "pins": {"type": "array", "items": {"properties": {"pin": {"type": "integer"}}}}}}"""));

    /** The validator also counts a field that fails as one too many, which is not what the caller needs to hear. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"password": "short"}                                   | password in the body is not valid: .*too short.*
            {"password": "long enough", "amin": true}               | amin in the body is not a known field
            {"password": "long enough", "pins": [{}, {"pin": "x"}]} | pins/1/pin in the body is not valid: .*integer
            {}                                                      | the body is not valid: .*required.*password.*
            """)
    void aRefusalNamesTheFieldAndItsFault(String body, String cause) {
        assertThatThrownBy(() -> schema.check(json(body))).hasMessageMatching(cause);
    }

    private static JsonNode json(String text) {
        return Json.parse(Buffer.buffer(text));
    }
}
