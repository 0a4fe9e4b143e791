package io.pinrelay.job.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.util.NetUtil;
import io.pinrelay.core.net.AddressRange;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.internal.VertxInternal;
import io.vertx.core.net.SocketAddress;
import io.vertx.core.net.TrustOptions;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Calls the addresses that users name. It resolves each host itself, shows the addresses to the guard and connects to
 * one that passed, so no second look-up can give another.
 */
public final class Web {
    public static final int BODY_BYTES = 96 << 10;

    private static final int REDIRECTS = 5;
    private static final int ADDRESSES_TRIED = 3;
    private static final int CONNECT_MILLIS = 4000;

    /** More than can be under way, so that no call waits for another account's to the same host. */
    private static final int CONNECTIONS_PER_HOST = 4096;

    private final VertxInternal vertx;
    private final AddressGuard guard;
    private final Resolver resolver;
    private final HttpClient client;

    /** With no trust given, the system's authorities are trusted. */
    public Web(Vertx vertx, List<AddressRange> allowed, Resolver resolver, @Nullable TrustOptions trust) {
        this.vertx = (VertxInternal) vertx;
        this.guard = new AddressGuard(allowed);
        this.resolver = resolver;
        this.client = vertx.httpClientBuilder()
                .with(new HttpClientOptions()
                        .setConnectTimeout(CONNECT_MILLIS)
                        .setForceSni(true)
                        .setTrustOptions(trust)
                        .setMaxHeaderSize(32 << 10)
                        // Shorter than servers' usual 5 s, so a call seldom meets a connection that is being closed.
                        .setKeepAliveTimeout(3))
                .with(new PoolOptions().setHttp1MaxSize(CONNECTIONS_PER_HOST))
                // The call fails too, and that is what the log gets.
                .withConnectHandler(connection -> connection.exceptionHandler(failure -> {}))
                .build();
    }

    /**
     * Makes a request, and makes it again where a 301, 307 or 308 says to.
     *
     * @param cutOff ends the call, with this reason, when it completes
     */
    public Future<Reply> call(Request request, Future<String> cutOff) {
        return follow(request, false, REDIRECTS, cutOff);
    }

    /** Also fetches the result that a 302 or 303 points to. If that fails, the redirect itself is the reply. */
    public Future<Reply> callForResult(Request request, Future<String> cutOff) {
        return follow(request, true, REDIRECTS, cutOff);
    }

    private Future<Reply> follow(Request request, boolean wantsResult, int redirects, Future<String> cutOff) {
        return exchange(request, cutOff).compose(reply -> {
            String location = reply.headers().get("Location");
            if (location == null || !(reply.asksToResend() || (wantsResult && reply.pointsToResult()))) {
                return Future.succeededFuture(reply);
            } else if (redirects == 0) {
                return Future.succeededFuture(reply.flawed("too many redirects"));
            }
            Url to;
            try {
                to = request.url.resolve(new String(location.getBytes(ISO_8859_1), UTF_8));
            } catch (IllegalArgumentException e) {
                return Future.succeededFuture(reply.flawed("the redirect is not to an HTTP URL"));
            }
            Future<Reply> next =
                    follow(request.redirected(to, reply.asksToResend()), wantsResult, redirects - 1, cutOff);
            return reply.asksToResend()
                    ? next
                    : next.map(result -> result.isSuccess() || result.pointsToResult()
                                    ? result
                                    : reply.flawed("after the redirect, " + result))
                            .otherwise(failure -> reply.flawed("after the redirect, "
                                    + CallFailure.of(failure).reason()));
        });
    }

    private Future<Reply> exchange(Request request, Future<String> cutOff) {
        Promise<HttpClientRequest> connected = vertx.promise();
        cutOff.onSuccess(reason -> connected.tryFail(new CallFailure(reason)));
        permitted(request.url.host())
                .compose(addresses -> connect(request, addresses, cutOff))
                .onComplete(
                        stream -> {
                            if (!connected.tryComplete(stream)) {
                                stream.connection().close();
                            }
                        },
                        connected::tryFail);
        return connected.future().compose(stream -> new Exchange(stream).run(request, cutOff));
    }

    private Future<List<InetAddress>> permitted(String host) {
        InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
        return (literal == null ? resolver.resolve(host) : Future.succeededFuture(List.of(literal)))
                .map(found -> found.stream()
                        .filter(address -> guard.permits(address.getAddress()))
                        .limit(ADDRESSES_TRIED)
                        .toList())
                .compose(passed -> passed.isEmpty()
                        ? Future.failedFuture(CallFailure.forbidden())
                        : Future.succeededFuture(passed));
    }

    private Future<HttpClientRequest> connect(Request request, List<InetAddress> addresses, Future<String> cutOff) {
        Url url = request.url;
        if (cutOff.isComplete()) {
            return Future.failedFuture(new CallFailure(cutOff.result()));
        }
        // As digits: the client's pool tells servers apart by their host strings.
        InetAddress address =
                NetUtil.createInetAddressFromIpAddressString(NetUtil.toAddressString(addresses.getFirst()));
        Future<HttpClientRequest> stream = client.request(new RequestOptions()
                .setServer(SocketAddress.inetSocketAddress(new InetSocketAddress(address, url.port())))
                .setSsl(url.tls())
                .setHost(url.host())
                .setPort(url.port())
                .setMethod(request.method)
                .setURI(url.target()));
        return addresses.size() == 1
                ? stream
                : stream.recover(failure -> connect(request, addresses.subList(1, addresses.size()), cutOff));
    }

    /** One request and its reply, on a connection that is closed if the reply does not end well. */
    private static final class Exchange {
        private final HttpClientRequest stream;
        private final Promise<Reply> ended = Promise.promise();
        private @Nullable Reply reply;

        Exchange(HttpClientRequest stream) {
            this.stream = stream;
        }

        Future<Reply> run(Request request, Future<String> cutOff) {
            stream.exceptionHandler(this::abandon);
            stream.headers().addAll(request.headers).set("Host", request.url.authority());
            String login = request.url.authorization();
            if (login != null && !request.headers.contains("Authorization")) {
                stream.putHeader("Authorization", login);
            }
            stream.response().onComplete(this::read, this::abandon);
            (request.body.isEmpty() ? stream.end() : stream.end(request.body)).onFailure(this::abandon);
            cutOff.onSuccess(reason -> abandon(new CallFailure(reason)));
            return ended.future();
        }

        private void read(HttpClientResponse response) {
            Reply head = new Reply(response.statusCode(), response.headers(), Buffer.buffer(), null);
            reply = head;
            response.exceptionHandler(this::abandon)
                    .endHandler(end -> ended.tryComplete(head))
                    .handler(chunk -> {
                        if (head.body().length() + chunk.length() > BODY_BYTES) {
                            abandon(new CallFailure("the answer is larger than " + (BODY_BYTES >> 10) + " KiB"));
                        } else {
                            head.body().appendBuffer(chunk);
                        }
                    });
        }

        /** Once the status is in, the endpoint has spoken, and only the body is lost. */
        private void abandon(Throwable cause) {
            CallFailure failure = CallFailure.of(cause);
            if (reply == null ? ended.tryFail(failure) : ended.tryComplete(reply.flawed(failure.reason()))) {
                stream.reset();
                stream.connection().close();
            }
        }
    }
}
