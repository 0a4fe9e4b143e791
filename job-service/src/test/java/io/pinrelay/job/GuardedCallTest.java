package io.pinrelay.job;

import static io.pinrelay.job.Endpoint.status;
import static io.pinrelay.job.Samples.push;
import static io.pinrelay.job.Samples.webhook;
import static io.pinrelay.job.WebhookTest.post;
import static io.pinrelay.job.store.Outcome.FAILED;
import static io.pinrelay.job.store.Outcome.RETRYING;
import static io.pinrelay.job.store.Outcome.SENT;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.util.NetUtil;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerOptions;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every address here is that of a server which the test has started on loopback. */
class GuardedCallTest extends WithJobs {
    private static final String REFUSED = "not in PINRELAY_WEBHOOK_ALLOW";

    @Test
    void byDefaultLoopbackIsNotConnectedToInAnyForm() {
        allowed = "";
        resolver = host -> addresses("127.0.0.1");
        JobService node = start();
        for (String host : List.of("127.0.0.1", "[::ffff:127.0.0.1]", "[::ffff:7f00:1]", "2130706433", "hook.test")) {
            assertThat(ends(node, webhook(1, 1, "http://" + host + ":" + web.port()), FAILED))
                    .contains(REFUSED);
        }
        subscribe(1, web.url("/topic"));
        assertThat(ends(node, push(1, "hello"), FAILED)).contains(REFUSED);
        assertThat(web.connections).hasValue(0);
    }

    @Test
    void theAddressThatWasJudgedIsTheOneConnectedTo() {
        Endpoint inner = inner();
        AtomicInteger lookUps = new AtomicInteger();
        resolver =
                host -> lookUps.incrementAndGet() == 1 ? addresses("127.0.0.2", "127.0.0.1") : addresses("127.0.0.2");
        JobService node = start();
        String url = "http://hook.test:" + web.port() + "/";

        ends(node, webhook(1, 1, url), SENT);
        assertThat(web.calls().get(0).headers().get("Host")).isEqualTo("hook.test:" + web.port());
        assertThat(ends(node, webhook(1, 1, url), FAILED)).contains(REFUSED);
        assertThat(inner.connections).hasValue(0);
    }

    @Test
    void eachRedirectIsJudged() {
        Endpoint inner = inner();
        String target = "http://127.0.0.2:" + inner.port() + "/";
        JobService node = start();
        assertThat(ends(node, post(web.on("/307", status(307, "Location", target)), "x"), FAILED))
                .contains(REFUSED);
        assertThat(ends(node, post(web.on("/302", status(302, "Location", target)), "x"), SENT))
                .contains("HTTP 302", REFUSED);
        assertThat(ends(node, post(web.on("/file", status(301, "Location", "file:///x")), "x"), FAILED))
                .contains("not to an HTTP URL");
        assertThat(ends(node, post(web.on("/loop", status(308, "Location", "loop")), "x"), FAILED))
                .contains("too many redirects");
        assertThat(inner.connections).hasValue(0);
    }

    @Test
    void credentialsStayWithTheirOrigin() {
        Endpoint other = new Endpoint(vertx);
        web.on(
                "/moved",
                status(
                        302,
                        "Location",
                        other.on("/result", request -> request.response().end("42"))));
        String url = web.on("/start", status(307, "Location", "/moved")).replace("//", "//me:pw@");
        ends(start(), post(url, "body", "X-Api-Key", "k", "Cookie", "c"), SENT);

        Endpoint.Call again = web.calls().get(1);
        assertThat(again.method() + " " + again.body()).isEqualTo("POST body");
        assertThat(again.headers().names()).contains("X-Api-Key", "Cookie", "Authorization");
        Endpoint.Call elsewhere = other.calls().get(0);
        assertThat(elsewhere.method() + " " + elsewhere.body()).isEqualTo("GET ");
        assertThat(elsewhere.headers().names())
                .map(name -> name.toLowerCase(Locale.ROOT))
                .containsOnly("host", "user-agent", "idempotency-key");
        assertThat(answers).containsExactly("one: 42");
    }

    @Test
    void tlsIsCheckedAgainstTheNameInTheUrl() {
        Endpoint secure = new Endpoint(
                vertx,
                new HttpServerOptions()
                        .setHost("127.0.0.1")
                        .setPort(0)
                        .setSsl(true)
                        .setSni(true)
                        .setKeyCertOptions(Certificates.store()));
        resolver = host -> addresses("127.0.0.1");
        String port = ":" + secure.port();
        JobService wary = start("wary");
        assertThat(ends(wary, webhook(1, 1, "https://hook.test" + port), RETRYING))
                .contains("certificate");

        trust = Certificates.store();
        JobService node = start();
        ends(node, webhook(1, 2, "https://hook.test" + port), SENT);
        assertThat(ends(node, webhook(1, 3, "https://other.test" + port), RETRYING))
                .contains("certificate");
        assertThat(ends(node, webhook(1, 4, "https://127.0.0.1" + port), RETRYING))
                .containsPattern("certificate|TLS");
        assertThat(secure.calls()).extracting(Endpoint.Call::tlsName).containsExactly("hook.test");
    }

    /** On the same port as the other, at an address that is not allowed. */
    private Endpoint inner() {
        return new Endpoint(vertx, new HttpServerOptions().setHost("127.0.0.2").setPort(web.port()));
    }

    private static Future<List<InetAddress>> addresses(String... literals) {
        return Future.succeededFuture(Stream.of(literals)
                .map(NetUtil::createInetAddressFromIpAddressString)
                .toList());
    }
}
