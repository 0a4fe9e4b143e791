package io.pinrelay.job.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpMethod;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** An HTTP request whose parts come from users. */
public final class Request {
    private static final Pattern NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
    private static final Pattern CONTROLS = Pattern.compile("\\p{Cntrl}+");
    private static final Set<String> METHODS = Set.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE");

    /** These say how the message travels, which is the client's business. */
    private static final Set<String> FRAMING = Set.of(
            "host", "content-length", "transfer-encoding", "connection", "upgrade", "expect", "te", "accept-encoding");

    /** Any other header may be a credential. */
    private static final Set<String> HARMLESS = Set.of("content-type", "accept", "user-agent", "idempotency-key");

    final HttpMethod method;
    final Url url;
    final MultiMap headers = MultiMap.caseInsensitiveMultiMap();
    final String body;

    /** Throws an {@link IllegalArgumentException} if the method is unknown. */
    public Request(String method, Url url, String body) {
        String name = method.toUpperCase(Locale.ROOT);
        if (!METHODS.contains(name)) {
            throw new IllegalArgumentException("the method is not GET, HEAD, POST, PUT, PATCH or DELETE");
        }
        this.method = HttpMethod.valueOf(name);
        this.url = url;
        this.body = body;
    }

    /**
     * Adds a header, whose value goes out as one line of UTF-8.
     *
     * @throws IllegalArgumentException if no header can have this name
     */
    public Request header(String name, String value) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("a header's name has a character that no name may have");
        }
        if (!FRAMING.contains(name.toLowerCase(Locale.ROOT))) {
            // Netty writes each character as one byte.
            headers.add(
                    name,
                    new String(CONTROLS.matcher(value).replaceAll(" ").strip().getBytes(UTF_8), ISO_8859_1));
        }
        return this;
    }

    public Request headerIfAbsent(String name, String value) {
        return headers.contains(name) ? this : header(name, value);
    }

    /** The request that a redirect asks for: this one again, or a GET for its result. */
    Request redirected(Url to, boolean again) {
        boolean sameOrigin = to.origin().equals(url.origin());
        Url next = sameOrigin && to.login() == null
                ? new Url(to.tls(), url.login(), to.host(), to.port(), to.target())
                : to;
        Request request = new Request(again ? method.name() : "GET", next, again ? body : "");
        headers.forEach((name, value) -> {
            if (sameOrigin || HARMLESS.contains(name.toLowerCase(Locale.ROOT))) {
                request.headers.add(name, value);
            }
        });
        if (!again) {
            request.headers.remove("Content-Type");
        }
        return request;
    }
}
