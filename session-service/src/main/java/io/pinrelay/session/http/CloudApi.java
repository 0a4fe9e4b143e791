package io.pinrelay.session.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.account.AddReadings;
import io.pinrelay.core.account.DeviceRef;
import io.pinrelay.core.account.PinValue;
import io.pinrelay.core.account.ReadPin;
import io.pinrelay.core.account.ReadPins;
import io.pinrelay.core.account.Reading;
import io.pinrelay.core.account.SetPinProperties;
import io.pinrelay.core.account.Values;
import io.pinrelay.core.account.WritePins;
import io.pinrelay.session.calls.DeviceCalls;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The device API of today's Blynk cloud, whose paths read {@code /external/api/action?token=…}. */
record CloudApi(Homes homes, Uploads uploads, CloudHistory history) implements Api {
    static final String ROOT = "/external/api/";

    private static final Set<String> NO_PROPERTIES = Set.of("token", "pin", "dataStreamId", "_");

    private interface Route {
        Future<Reply> serve(String token, Query query);
    }

    @Override
    public boolean owns(String path) {
        return path.startsWith(ROOT);
    }

    @Override
    public Reply error(Rejection rejection) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        json.putObject("error").put("message", rejection.getMessage());
        return new Reply(rejection.status, Reply.JSON, json.toString());
    }

    @Override
    public Future<Reply> serve(HttpServerRequest request, String path) {
        String action = Api.withoutEndSlash(path.substring(ROOT.length()));
        boolean get = HttpMethod.GET.equals(request.method());
        if (get && action.startsWith(CloudHistory.FILES)) {
            return history.download(request, action.substring(CloudHistory.FILES.length()));
        }
        Route route = get ? getRoute(request, action) : postRoute(request, action);
        if (route == null) {
            return Future.succeededFuture(Reply.NOT_FOUND);
        }
        Query query = new Query(request.uri());
        return route.serve(query.require("token", "No token provided.").strip(), query);
    }

    /** The pin in {@code pin=V1}. There are no datastream ids here, so one stands for the pin that has it as its name. */
    static @Nullable String namedPin(Query query) {
        String pin = query.get("pin");
        if (pin != null) {
            return Api.pin(pin);
        }
        String id = query.get("dataStreamId");
        if (id != null && !isDigitsFrom(0, id)) {
            throw Rejection.bad("Wrong dataStreamId format.");
        }
        return id;
    }

    private @Nullable Route getRoute(HttpServerRequest request, String action) {
        return switch (action) {
            case "get" -> this::read;
            case "getAll" -> this::readAll;
            case "update", "batch/update" -> this::write;
            case "update/property" -> this::setProperties;
            case "isHardwareConnected" -> this::isOnline;
            case "logEvent", "logevent" -> this::logEvent;
            case "data/get" -> (token, query) -> history.open(request, token, query);
            default -> null;
        };
    }

    private @Nullable Route postRoute(HttpServerRequest request, String action) {
        return HttpMethod.POST.equals(request.method()) && action.equals("batch/update")
                ? (token, query) -> addReadings(request, token, requirePin(query))
                : null;
    }

    private Future<Reply> read(String token, Query query) {
        DeviceRef device = DeviceRef.byToken(token);
        List<String> pins = pinsAmongNames(query);
        if (pins.size() < 2) {
            return homes.call(token, new ReadPin(device, pins.isEmpty() ? requirePin(query) : pins.getFirst()))
                    .map(pin -> pin.value().indexOf(0) < 0
                            ? Reply.text(pin.value())
                            : Reply.json(Values.typed(pin.value())));
        }
        return homes.call(token, new ReadPins(device, pins)).map(read -> object(pins, read.pins()));
    }

    private Future<Reply> readAll(String token, Query unused) {
        return homes.call(token, ReadPins.all(DeviceRef.byToken(token)))
                .map(read -> object(
                        read.pins().stream()
                                .map(pin -> pin.pin().toLowerCase(Locale.ROOT))
                                .toList(),
                        read.pins()));
    }

    private Future<Reply> write(String token, Query query) {
        List<WritePins.Write> writes = new ArrayList<>();
        for (String pin : pinsAmongNames(query)) {
            writes.add(new WritePins.Write(pin, query.get(pin, "")));
        }
        if (writes.isEmpty() || namedPin(query) != null) {
            String pin = requirePin(query);
            String value = query.get("value");
            if (value == null) {
                throw Rejection.bad("No value provided.");
            }
            writes.add(new WritePins.Write(pin, value));
        }
        return homes.call(token, new WritePins(DeviceRef.byToken(token), writes))
                .map(Reply.DONE);
    }

    private Future<Reply> addReadings(HttpServerRequest request, String token, String pin) {
        return uploads.json(request, token, "Unknown content type.")
                .compose(body -> homes.call(token, new AddReadings(DeviceRef.byToken(token), pin, readings(body))))
                .map(Reply.DONE);
    }

    private Future<Reply> setProperties(String token, Query query) {
        String pin = requirePin(query);
        Map<String, String> properties = new LinkedHashMap<>();
        query.names().stream()
                .filter(name -> !NO_PROPERTIES.contains(name))
                .forEach(name -> properties.put(name, query.get(name, "")));
        if (properties.isEmpty()) {
            throw Rejection.bad("No property provided.");
        }
        return homes.call(token, new SetPinProperties(DeviceRef.byToken(token), pin, properties))
                .map(Reply.DONE);
    }

    private Future<Reply> isOnline(String token, Query unused) {
        return homes.call(token, new DeviceCalls.IsOnline(DeviceRef.byToken(token)))
                .map(online -> Reply.json(online.toString()));
    }

    private Future<Reply> logEvent(String token, Query query) {
        String code = query.require("code", "Event code is not provided.");
        return homes.call(token, new DeviceCalls.LogEvent(DeviceRef.byToken(token), code, query.get("description", "")))
                .map(Reply.DONE);
    }

    private static List<Reading> readings(JsonNode body) {
        if (body.size() > Reading.MAX_BATCH) {
            throw Rejection.bad("Too much data in batch. Maximum batch size is " + Reading.MAX_BATCH + " points.");
        }
        return Reading.listOf(body);
    }

    /** Each value under its key, but for those that are empty. */
    private static Reply object(List<String> keys, List<PinValue> pins) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        for (int i = 0; i < keys.size(); i++) {
            if (!pins.get(i).value().isEmpty()) {
                json.set(keys.get(i), Values.typed(pins.get(i).value()));
            }
        }
        return Reply.json(json);
    }

    private static String requirePin(Query query) {
        String pin = namedPin(query);
        if (pin == null) {
            throw Rejection.bad(WRONG_PIN);
        }
        return pin;
    }

    /** A letter and a number must be a pin. Other names, such as those that scripts add to get past caches, are none. */
    private static List<String> pinsAmongNames(Query query) {
        List<String> pins = new ArrayList<>();
        for (String name : query.names()) {
            if (isDigitsFrom(1, name) && Character.isLetter(name.charAt(0))) {
                pins.add(Api.pin(name));
            }
        }
        return pins;
    }

    private static boolean isDigitsFrom(int start, String text) {
        int at = start;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at > start && at == text.length();
    }
}
