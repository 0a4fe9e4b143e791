package io.pinrelay.session.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.core.account.Call;
import io.pinrelay.core.account.DeviceRef;
import io.pinrelay.core.account.Reading;
import io.pinrelay.core.account.Values;
import io.pinrelay.core.account.WritePins;
import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.model.Property;
import io.pinrelay.session.calls.DeviceCalls;
import io.pinrelay.session.calls.ExportCalls;
import io.pinrelay.session.calls.LegacyCalls;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The legacy server's API, whose paths read {@code /token/action[/pin]}. */
record LegacyApi(Homes homes, Uploads uploads, Downloads downloads) implements Api {
    private static final Pattern TOKEN = Pattern.compile("[\\w-]{32}");

    /** With a mistyped token, a path is told from those of the web API and the web app by the rest of it. */
    private static final Pattern ANY_ROUTE = Pattern.compile("/(?!api/)[^/]+/((get|update|pin|extra/pin|data)/\\w+"
            + "|isHardwareConnected|isAppConnected|project|rtc|notify|email)/?");

    private static final int TOKEN_END = 33;
    private static final String NOTHING_GIVEN = "No pin for update provided.";

    @Override
    public boolean owns(String path) {
        return (path.indexOf('/', 1) == TOKEN_END
                        && TOKEN.matcher(path).region(1, TOKEN_END).matches())
                || ANY_ROUTE.matcher(path).matches();
    }

    @Override
    public Reply error(Rejection rejection) {
        return new Reply(rejection.status, Reply.TEXT, String.valueOf(rejection.getMessage()));
    }

    @Override
    public Future<Reply> serve(HttpServerRequest request, String path) {
        int tokenEnd = path.indexOf('/', 1);
        String token = path.substring(1, tokenEnd);
        String rest = Api.withoutEndSlash(path.substring(tokenEnd + 1));
        int pinStart = rest.lastIndexOf('/') + 1;
        String action = pinStart == 0 ? rest : rest.substring(0, pinStart);
        String pin = rest.substring(pinStart);
        HttpMethod method = request.method();
        Future<Reply> reply = null;
        if (HttpMethod.GET.equals(method)) {
            reply = get(request, token, action, pin);
        } else if (HttpMethod.PUT.equals(method)) {
            reply = put(request, token, action, pin);
        } else if (HttpMethod.POST.equals(method)) {
            reply = post(request, token, action);
        }
        return reply == null ? Future.succeededFuture(Reply.NOT_FOUND) : reply;
    }

    private @Nullable Future<Reply> get(HttpServerRequest request, String token, String action, String pin) {
        DeviceRef device = DeviceRef.byToken(token);
        return switch (action) {
            case "get/" ->
                homes.call(token, new LegacyCalls.ReadShown(device, Api.pin(pin)))
                        .map(shown -> Reply.json(Json.encode(shown.fields())));
            case "update/" -> update(token, Api.pin(pin), new Query(request.uri()));
            case "data/" -> history(request, token, Api.pin(pin));
            case "isHardwareConnected" ->
                homes.call(token, new DeviceCalls.IsOnline(device)).map(online -> Reply.json(online.toString()));
            case "isAppConnected" ->
                homes.call(token, new LegacyCalls.IsWatched(device)).map(watched -> Reply.json(watched.toString()));
            case "project" ->
                homes.call(token, new LegacyCalls.ReadProject(device)).map(Reply::json);
            case "rtc" ->
                homes.call(token, new LegacyCalls.ReadClock(device)).map(seconds -> Reply.json("[" + seconds + "]"));
            default -> null;
        };
    }

    private @Nullable Future<Reply> put(HttpServerRequest request, String token, String action, String pin) {
        DeviceRef device = DeviceRef.byToken(token);
        return switch (action) {
            case "update/", "pin/" ->
                withBody(request, token, body -> WritePins.one(device, Api.pin(pin), Values.text(list(body))));
            case "extra/pin/" ->
                withBody(request, token, body -> new LegacyCalls.AddPoints(device, Api.pin(pin), readings(body)));
            default -> null;
        };
    }

    /** Mail goes where the owner has chosen, so {@code to} is asked for but not used. */
    private @Nullable Future<Reply> post(HttpServerRequest request, String token, String action) {
        DeviceRef device = DeviceRef.byToken(token);
        return switch (action) {
            case "notify" -> withBody(request, token, body -> new LegacyCalls.PushText(device, field(body, "body")));
            case "email" ->
                withBody(request, token, body -> {
                    if (field(body, "to").isEmpty() || field(body, "subj").isEmpty()) {
                        throw Rejection.bad("Email body is wrong. Missing or empty fields 'to', 'subj'.");
                    }
                    return new LegacyCalls.MailText(device, field(body, "subj"), field(body, "title"));
                });
            default -> null;
        };
    }

    private Future<Reply> update(String token, String pin, Query query) {
        DeviceRef device = DeviceRef.byToken(token);
        String value = query.get("value");
        Map<String, String> properties = new LinkedHashMap<>();
        for (String name : query.names()) {
            if (Property.exists(name)) {
                properties.put(name, query.get(name, ""));
            }
        }
        if (value == null && properties.isEmpty()) {
            throw Rejection.bad("Wrong request format.");
        }
        Future<?> done =
                value == null ? Future.succeededFuture() : homes.call(token, WritePins.one(device, pin, value));
        if (!properties.isEmpty()) {
            done = done.compose(written -> homes.call(token, new LegacyCalls.Restyle(device, pin, properties)));
        }
        return done.map(Reply.DONE);
    }

    /** The data itself, where the legacy server sent a link that anyone could follow. */
    private Future<Reply> history(HttpServerRequest request, String token, String pin) {
        return homes.call(token, new ExportCalls.OpenLatest(DeviceRef.byToken(token), pin))
                .compose(export -> {
                    if (export.series().isEmpty()) {
                        throw Rejection.bad("No data.");
                    }
                    String name = export.dashboard() + "_" + export.device() + "_" + pin + ".csv";
                    return downloads.send(
                            request.response(),
                            export,
                            Packing.gzip(name),
                            (samePin, page) -> lines(page, export.device()));
                });
    }

    private Future<Reply> withBody(HttpServerRequest request, String token, Function<JsonNode, Call<?>> call) {
        return uploads.json(request, token, "Unexpected content type. Expecting application/json.")
                .compose(body -> homes.call(token, call.apply(body)).map(Reply.DONE));
    }

    private static String lines(List<Rollup> page, int device) {
        StringBuilder lines = new StringBuilder();
        for (Rollup minute : page) {
            lines.append(minute.mean()).append(',').append(minute.time());
            lines.append(',').append(device).append('\n');
        }
        return lines.toString();
    }

    private static List<Reading> readings(JsonNode body) {
        return list(body)
                .valueStream()
                .map(point -> Reading.of(point.path("timestamp"), point.path("value")))
                .toList();
    }

    private static JsonNode list(JsonNode body) {
        if (!body.isArray()) {
            throw Uploads.unreadable(body);
        }
        if (body.isEmpty()) {
            throw Rejection.bad(NOTHING_GIVEN);
        }
        return body;
    }

    private static String field(JsonNode body, String name) {
        if (!body.isObject()) {
            throw Uploads.unreadable(body);
        }
        return body.path(name).asText("");
    }
}
