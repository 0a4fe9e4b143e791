package io.pinrelay.job.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.netty.util.NetUtil;
import java.net.IDN;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP URL, taken as a browser would: spaces, braces and any script may stand in it. A URL may hold secrets, so no
 * message repeats it.
 *
 * @param login the {@code user:password} before the host, decoded
 * @param host in ASCII, and an IPv6 address without its brackets
 * @param target the path and the query, fit for a request line
 */
public record Url(boolean tls, @Nullable String login, String host, int port, String target) {
    private static final Pattern FORM = Pattern.compile(
            "(?is)http(?<tls>s)?://(?:(?<login>[^/?#]*)@)?(?:(?<name>[^/?#:@\\[\\]]+)|\\[(?<ipv6>[\\da-f:.]+)])"
                    + "(?::(?<port>\\d{1,5}))?(?<target>[/?][^#]*)?(?:#.*)?");
    private static final Pattern UNFIT = Pattern.compile("[^\\w.~!$&'()*+,;=:@/?%-]+|%(?!\\p{XDigit}{2})");
    private static final Pattern ABSOLUTE = Pattern.compile("(?i)[a-z][a-z\\d+.-]*:");

    /** Throws an {@link IllegalArgumentException} if it is not such a URL. */
    public static Url parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw malformed();
        }
        boolean tls = parts.group("tls") != null;
        int port = Integer.parseInt(requireNonNullElse(parts.group("port"), tls ? "443" : "80"));
        String ipv6 = parts.group("ipv6");
        String host = (ipv6 == null ? ascii(parts.group("name")) : ipv6).toLowerCase(Locale.ROOT);
        if (port < 1 || port > 65_535 || !(host.matches("[\\w.-]+") || NetUtil.isValidIpV6Address(host))) {
            throw malformed();
        }
        String login = parts.group("login");
        String target = escape(requireNonNullElse(parts.group("target"), ""));
        return new Url(
                tls, login == null ? null : decode(login), host, port, target.startsWith("/") ? target : "/" + target);
    }

    /** Undoes percent escapes. A plus sign, and a percent sign that starts no escape, stand for themselves. */
    public static String decode(String text) {
        return URLDecoder.decode(escape(text).replace("+", "%2B"), UTF_8);
    }

    public String path() {
        return target.replaceFirst("\\?.*", "");
    }

    /** The scheme, host and port. */
    public String origin() {
        return (tls ? "https://" : "http://") + authority();
    }

    String authority() {
        return (host.contains(":") ? "[" + host + "]" : host) + (port == (tls ? 443 : 80) ? "" : ":" + port);
    }

    /** The Authorization header that the login stands for. */
    @Nullable
    String authorization() {
        return login == null
                ? null
                : "Basic "
                        + Base64.getEncoder()
                                .encodeToString((login.contains(":") ? login : login + ":").getBytes(UTF_8));
    }

    /** Where a Location header leads from here. */
    Url resolve(String location) {
        if (ABSOLUTE.matcher(location).lookingAt()) {
            return parse(location);
        } else if (location.startsWith("//")) {
            return parse((tls ? "https:" : "http:") + location);
        }
        String reference = escape(location.replaceFirst("#.*", ""));
        // URI would drop the last part of the path before a bare query.
        URI next =
                URI.create("http://host" + path()).resolve(reference.startsWith("?") ? path() + reference : reference);
        return parse(origin() + next.getRawPath() + (next.getRawQuery() == null ? "" : "?" + next.getRawQuery()));
    }

    @Override
    public String toString() {
        return origin();
    }

    private static String escape(String text) {
        return UNFIT.matcher(text)
                .replaceAll(unfit -> URLEncoder.encode(unfit.group(), UTF_8).replace("+", "%20"));
    }

    private static String ascii(String name) {
        try {
            return IDN.toASCII(name, IDN.ALLOW_UNASSIGNED);
        } catch (IllegalArgumentException e) {
            throw malformed();
        }
    }

    private static IllegalArgumentException malformed() {
        return new IllegalArgumentException("the URL is not of the form http[s]://host/path");
    }
}
