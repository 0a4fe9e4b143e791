package io.pinrelay.session.calls;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import io.pinrelay.core.Trouble;
import io.pinrelay.core.account.Call;
import io.pinrelay.core.placement.NotHome;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Calls and their answers as they travel between nodes: JSON, in which unknown fields are passed over. */
final class CallCodec {
    private static final Trouble FAILED = new Trouble(CallCodec.class, "Another node's call failed");

    record Request(long account, Call<?> call) {}

    /** Made at first use, which a node that is alone never comes to. */
    private static final class Json {
        static final ObjectMapper MAPPER = new ObjectMapper()
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS);
    }

    private record Asked(long account, String kind, JsonNode call) {}

    private record Refused(Status status, Refusal.Kind kind, String reason) {}

    private record Reply(@Nullable Object answer, @Nullable Refused refused, boolean notHome) {}

    private record Received<A>(A answer, @Nullable Refused refused, boolean notHome) {}

    private final Map<String, Class<? extends Call<?>>> kinds = new HashMap<>();

    /** No other class is ever made from a message. */
    void allow(Class<? extends Call<?>> kind) {
        if (kinds.put(kind.getSimpleName(), kind) != null) {
            throw new IllegalArgumentException("two calls are named " + kind.getSimpleName());
        }
    }

    byte[] request(long account, Call<?> call) {
        return write(new Asked(account, call.getClass().getSimpleName(), Json.MAPPER.valueToTree(call)));
    }

    Request requestIn(byte[] message) {
        Asked asked = read(message, Json.MAPPER.constructType(Asked.class));
        Class<? extends Call<?>> kind = kinds.get(asked.kind());
        if (kind == null) {
            throw new Refusal(Status.SERVER_ERROR, "the account's node runs a release that cannot do this");
        }
        return new Request(asked.account(), Json.MAPPER.convertValue(asked.call(), kind));
    }

    byte[] reply(@Nullable Object answer) {
        return write(new Reply(answer, null, false));
    }

    byte[] failure(Throwable cause) {
        return switch (cause) {
            case NotHome _ -> write(new Reply(null, null, true));
            case Refusal refusal ->
                write(new Reply(
                        null,
                        new Refused(refusal.status(), refusal.kind(), String.valueOf(refusal.getMessage())),
                        false));
            default -> {
                FAILED.report(cause);
                yield failure(new Refusal(Status.SERVER_ERROR, "the account's node could not do this"));
            }
        };
    }

    /** Throws what the call failed with. */
    <A> A answerIn(byte[] message, Call<A> call) {
        var types = Json.MAPPER.getTypeFactory();
        JavaType answer = types.findTypeParameters(types.constructType(call.getClass()), Call.class)[0];
        Received<A> reply = read(message, types.constructParametricType(Received.class, answer));
        if (reply.notHome()) {
            throw new NotHome();
        }
        Refused refused = reply.refused();
        if (refused != null) {
            throw new Refusal(refused.status(), refused.kind(), refused.reason());
        }
        return reply.answer();
    }

    private static byte[] write(Object value) {
        try {
            return Json.MAPPER.writeValueAsBytes(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @SuppressWarnings("TypeParameterUnusedInFormals") // As in Jackson, the JavaType stands for it.
    private static <T> T read(byte[] message, JavaType type) {
        try {
            return Json.MAPPER.readValue(message, type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
