package io.pinrelay.admin.frame;

import io.netty.util.NetUtil;
import io.pinrelay.core.account.Caller;
import io.pinrelay.core.account.Logins;
import io.pinrelay.core.account.RefusedLogins;
import io.pinrelay.core.net.Origin;
import io.pinrelay.core.net.Proxies;
import io.pinrelay.protocol.Refusal;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import io.vertx.ext.web.handler.HttpException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lets a request in if nobody on the way could read it, and its token has the right that the operation states.
 *
 * @param tlsPort the one that clients are told to use, or 0 if there is none
 */
public record Guard(Logins logins, RefusedLogins refused, Proxies proxies, int tlsPort) {
    private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(\\S+) *");

    record Pass(Origin origin, String token, @Nullable Caller caller) {}

    Future<Pass> admit(HttpServerRequest request, Operation operation) {
        Origin origin = proxies.originOf(request);
        if (!origin.isPrivate()) {
            throw notPrivate(request);
        } else if (operation.access == Access.ANYONE) {
            return Future.succeededFuture(new Pass(origin, "", null));
        }
        Matcher header = BEARER.matcher(String.valueOf(request.getHeader(HttpHeaders.AUTHORIZATION)));
        if (!header.matches()) {
            throw new HttpException(401, "send a login token or an API key as Authorization: Bearer");
        }
        String token = header.group(1);
        return (operation.withoutPostgres ? logins.checkOrRecall(token) : logins.check(token))
                .onFailure(cause -> {
                    if (cause instanceof Refusal refusal && refusal.kind() == Refusal.Kind.UNAUTHENTICATED) {
                        refused.addRequest(origin, "api", RefusedLogins.Reason.INVALID_TOKEN);
                    }
                })
                .map(caller -> {
                    if (operation.access == Access.ADMIN && !caller.admin()) {
                        throw new HttpException(403, "only an admin may do this");
                    }
                    return new Pass(origin, token, caller);
                });
    }

    /** Where a browser has to go before it is shown a page that asks for a password. */
    Optional<String> detour(HttpServerRequest request) {
        return proxies.originOf(request).isPrivate()
                ? Optional.empty()
                : Optional.of(tlsSite(request).orElseThrow(() -> notPrivate(request)) + request.path());
    }

    static String site(HttpServerRequest request, Origin origin) {
        HostAndPort asked = authority(request, origin);
        return (origin.tls() ? "https://" : "http://") + asked.host() + (asked.port() < 0 ? "" : ":" + asked.port());
    }

    private HttpException notPrivate(HttpServerRequest request) {
        return new HttpException(
                403,
                "passwords and tokens are taken only over TLS: "
                        + tlsSite(request)
                                .map(site -> "use " + site)
                                .orElse("use a TLS port, or a proxy that the settings trust"));
    }

    private Optional<String> tlsSite(HttpServerRequest request) {
        String host = authority(request, proxies.originOf(request)).host();
        return tlsPort == 0 ? Optional.empty() : Optional.of("https://" + host + ":" + tlsPort);
    }

    /** HTTP/1.0 may name no host. */
    private static HostAndPort authority(HttpServerRequest request, Origin origin) {
        String address = NetUtil.toAddressString(origin.reached());
        return request.authority() != null
                ? request.authority()
                : HostAndPort.create(
                        address.contains(":") ? "[" + address + "]" : address,
                        request.localAddress().port());
    }
}
