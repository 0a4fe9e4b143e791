package io.pinrelay.admin.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.core.account.Caller;
import io.pinrelay.core.net.Origin;
import io.pinrelay.protocol.Refusal;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerResponse;

/** A request that has passed authentication and validation. */
public interface ApiRequest {
    /** Not for an operation that anyone may call. */
    Caller caller();

    /** The login token or API key that the caller sent. */
    String token();

    Origin origin();

    /** How the caller reached us, such as {@code https://relay.example.com:9443}. It is the caller's own word. */
    String site();

    /** A parameter of the path, the query or the headers: as it was given, else its default, else a missing node. */
    JsonNode parameter(String name);

    /** A missing node if there is none. */
    JsonNode body();

    /** For a raw handler to write. If it fails after it has begun, the connection is cut. */
    HttpServerResponse response();

    /** Notes in the audit log what the caller has done. It never fails, and the answer waits for it. */
    Future<Void> audit(String action, String subject);

    /** The same, for one who has no token but has shown who they are. */
    Future<Void> auditAs(String actor, String action, String subject);

    default boolean has(String parameter) {
        return !parameter(parameter).isMissingNode();
    }

    /** Empty if it is missing. */
    default String text(String parameter) {
        return parameter(parameter).asText();
    }

    default long number(String parameter) {
        return parameter(parameter).asLong();
    }

    default int integer(String parameter) {
        long number = number(parameter);
        if (number != (int) number) {
            throw Refusal.illegal(parameter + " is out of range");
        }
        return (int) number;
    }
}
