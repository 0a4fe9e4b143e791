package io.pinrelay.admin.own;

import io.pinrelay.admin.api.ApiRequest;
import io.pinrelay.core.account.Accounts;
import io.pinrelay.core.account.Basis;
import io.pinrelay.core.account.Call;
import io.pinrelay.core.account.Document;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.handler.HttpException;
import java.util.List;
import java.util.regex.Pattern;

/** Takes requests to the caller's own account, which is the only one that these routes can name, and answers back. */
record Home(Accounts accounts) {
    /** A proxy that compresses may mark an ETag as weak or add to it, and in a shell its quotes are easily lost. */
    private static final Pattern VERSION = Pattern.compile("\\p{XDigit}{16,}");

    <A> Future<A> call(ApiRequest request, Call<A> call) {
        return accounts.call(request.caller().account(), call)
                .recover(cause -> Future.failedFuture(
                        Basis.isOutdated(cause) ? new HttpException(412, String.valueOf(cause.getMessage())) : cause));
    }

    /** Answers with the call's document. */
    Future<Void> relay(ApiRequest request, Call<Document> call) {
        return call(request, call).compose(document -> send(request, document));
    }

    /** The same, once the audit log has it. */
    Future<Void> relay(ApiRequest request, Call<Document> call, String action, String subject) {
        return call(request, call)
                .compose(document -> request.audit(action, subject).compose(noted -> send(request, document)));
    }

    /** @param collection the path, below the API's, of the list that the call adds to */
    Future<Void> create(ApiRequest request, Call<Document> call, String collection) {
        return call(request, call).compose(document -> {
            request.response()
                    .setStatusCode(201)
                    .putHeader(HttpHeaders.LOCATION, "/api/v1" + collection + "/" + document.id());
            return send(request, document);
        });
    }

    static int dashboard(ApiRequest request) {
        return request.integer("dashboard");
    }

    static int device(ApiRequest request) {
        return request.integer("device");
    }

    static Basis basis(ApiRequest request) {
        String wanted = request.text("If-Match");
        if (!request.has("If-Match") || wanted.equals("*")) {
            return Basis.any(dashboard(request));
        }
        List<String> versions =
                VERSION.matcher(wanted).results().map(found -> found.group()).toList();
        return new Basis(dashboard(request), versions);
    }

    /** For the audit log. */
    static String dashboardName(ApiRequest request) {
        return "dashboard " + dashboard(request);
    }

    static String deviceName(ApiRequest request) {
        return "device " + dashboard(request) + "-" + device(request);
    }

    private static Future<Void> send(ApiRequest request, Document document) {
        HttpServerResponse response = request.response();
        if (document.version() != null) {
            response.putHeader(HttpHeaders.ETAG, '"' + document.version() + '"');
        }
        Future<Void> sent = document.json().isEmpty()
                ? response.setStatusCode(204).end()
                : response.putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
                        .end(document.json() + "\n");
        // A client that has left is no fault of ours.
        return sent.otherwiseEmpty();
    }
}
