package io.pinrelay.admin.frame;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.core.Texts;
import io.pinrelay.protocol.Refusal;
import io.vertx.core.json.JsonObject;
import io.vertx.json.schema.Draft;
import io.vertx.json.schema.JsonSchema;
import io.vertx.json.schema.JsonSchemaOptions;
import io.vertx.json.schema.OutputFormat;
import io.vertx.json.schema.OutputUnit;
import io.vertx.json.schema.Validator;
import java.util.List;

/** A JSON schema of the document, ready to check values. Thread-safe. */
final class Schema {
    private static final int LONGEST_CAUSE = 300;
    private static final JsonSchemaOptions OPTIONS = new JsonSchemaOptions()
            .setDraft(Draft.DRAFT202012)
            .setBaseUri("app://")
            .setOutputFormat(OutputFormat.Basic);

    private final String name;
    private final Validator validator;

    /** @param name what a refusal calls the value */
    Schema(String name, JsonNode schema) {
        this.name = name;
        validator = Validator.create(JsonSchema.of(new JsonObject(schema.toString())), OPTIONS);
    }

    JsonNode check(JsonNode value) {
        OutputUnit result = validator.validate(Json.MAPPER.convertValue(value, Object.class));
        if (!result.getValid()) {
            throw Refusal.illegal(Texts.cut(explain(result.getErrors()), LONGEST_CAUSE));
        }
        return value;
    }

    /** Tells of the first fault. Its errors lead from the outside in, and the innermost is the most exact. */
    private String explain(List<OutputUnit> errors) {
        OutputUnit fault = errors.getFirst();
        for (OutputUnit next : errors.subList(1, errors.size())) {
            if (!next.getKeywordLocation().startsWith(fault.getKeywordLocation() + "/")) {
                break;
            }
            fault = next;
        }
        String field = fault.getInstanceLocation().replaceFirst("^#/?", "");
        return (field.isEmpty() ? name : field + " in " + name)
                + (fault.getKeywordLocation().endsWith("/additionalProperties")
                        ? " is not a known field"
                        : " is not valid: " + fault.getError());
    }
}
