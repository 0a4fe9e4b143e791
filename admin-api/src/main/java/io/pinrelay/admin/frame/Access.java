package io.pinrelay.admin.frame;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;

/** Who may call an operation. There is no default, so that it cannot be forgotten. */
enum Access {
    ANYONE,
    USER,
    ADMIN;

    static Access of(JsonNode operation) {
        if (!operation.has("x-access")) {
            throw new IllegalStateException(operation.path("operationId") + " does not state its x-access");
        }
        return valueOf(operation.path("x-access").asText().toUpperCase(Locale.ROOT));
    }
}
