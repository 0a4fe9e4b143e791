package io.pinrelay.admin.frame;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.StringReader;
import java.util.Properties;
import java.util.concurrent.Callable;

/** What a browser gets: the document, and Swagger UI to read it with. */
record Pages(Guard guard) {
    private static final String OURS = "io/pinrelay/admin/pages/";
    private static final String HTML = "text/html; charset=utf-8";
    private static final String SCRIPT = "text/javascript; charset=utf-8";

    /** Nothing from other hosts, and no script that is written into a page. */
    private static final String POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline';"
            + " frame-ancestors 'none'; form-action 'none'";

    void addTo(Router router, Document document) {
        Buffer json = Buffer.buffer(document.json());
        router.get("/api/v1/openapi.json").handler(request -> send(request, "application/json", json));
        router.get("/api/v1/docs").handler(this::keepPrivate);
        file(router, "/api/v1/docs", HTML, () -> Resources.read(OURS + "docs.html"));
        file(router, "/api/v1/docs.js", SCRIPT, () -> Resources.read(OURS + "docs.js"));
        file(router, "/api/v1/docs/swagger-ui-bundle.js", SCRIPT, () -> swagger("swagger-ui-bundle.js"));
        file(router, "/api/v1/docs/swagger-ui.css", "text/css; charset=utf-8", () -> swagger("swagger-ui.css"));
    }

    private void keepPrivate(RoutingContext request) {
        if (!new Detour(guard).sendsAway(request.request())) {
            request.next();
        }
    }

    /** Few nodes are ever asked, so a file takes no memory until it is. */
    private static void file(Router router, String path, String type, Callable<Buffer> content) {
        Once<Buffer> file = new Once<>(content);
        router.get(path)
                .handler(request -> file.get(request.vertx())
                        .onComplete(
                                bytes -> send(request, type, bytes), cause -> Errors.send(request.response(), cause)));
    }

    private static Future<Void> send(RoutingContext request, String type, Buffer content) {
        return request.response()
                .putHeader(HttpHeaders.CONTENT_TYPE, type)
                .putHeader("Content-Security-Policy", POLICY)
                .end(content);
    }

    private static Buffer swagger(String name) throws IOException {
        Properties webjar = new Properties();
        webjar.load(new StringReader(Resources.read("META-INF/maven/org.webjars/swagger-ui/pom.properties")
                .toString()));
        return Resources.read("META-INF/resources/webjars/swagger-ui/" + webjar.getProperty("version") + "/" + name);
    }
}
