package io.pinrelay.session.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.QueryStringDecoder;
import io.pinrelay.core.account.Values;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request's parameters, in order and by exact name. */
final class Query {
    private final Map<String, List<String>> parameters;

    /** Escapes are undone to bytes, since firmware and curl also send UTF-8 unescaped. */
    Query(String uri) {
        try {
            parameters = new QueryStringDecoder(uri, ISO_8859_1, true, Integer.MAX_VALUE, true).parameters();
        } catch (IllegalArgumentException quotesTheToken) {
            throw Rejection.bad("The query has a broken escape. A percent sign is written %25.");
        }
    }

    Set<String> names() {
        return parameters.keySet();
    }

    /** A parameter that is repeated gives a value of several fields. */
    @Nullable
    String get(String name) {
        List<String> fields = parameters.get(name);
        return fields == null ? null : new String(Values.join(fields).getBytes(ISO_8859_1), UTF_8);
    }

    String get(String name, String otherwise) {
        String value = get(name);
        return value == null ? otherwise : value;
    }

    String require(String name, String complaint) {
        String value = get(name, "");
        if (value.isEmpty()) {
            throw Rejection.bad(complaint);
        }
        return value;
    }
}
