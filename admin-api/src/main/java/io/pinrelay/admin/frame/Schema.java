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

    /** The errors lead from the outside in, so the last is the most exact. */
    private String explain(List<OutputUnit> errors) {
        OutputUnit last = errors.get(errors.size() - 1);
        String field = last.getInstanceLocation().replaceFirst("^#/?", "");
        return (field.isEmpty() ? name : field + " in " + name) + " is not valid: " + last.getError();
    }
}
