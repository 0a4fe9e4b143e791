package io.pinrelay.session.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.pinrelay.core.account.DeviceRef;
import io.pinrelay.core.history.Span;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.model.Zones;
import io.pinrelay.core.net.Origin;
import io.pinrelay.core.net.Proxies;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.calls.ExportCalls;
import io.pinrelay.session.calls.ExportCalls.Export;
import io.pinrelay.session.calls.Signature;
import io.pinrelay.session.http.HistoryTable.Figure;
import io.pinrelay.session.http.HistoryTable.Style;
import io.pinrelay.session.http.HistoryTable.TimeFormat;
import io.pinrelay.session.store.TokenDirectory;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.DecodeException;
import io.vertx.core.json.Json;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The cloud API's history: the data itself, or a link to a file of it. */
record CloudHistory(Homes homes, Downloads downloads, Proxies proxies) {
    static final String FILES = "data/file/";

    private static final Pattern FILE = Pattern.compile("([\\w-]+)/([\\w-]+)\\.zip");
    private static final Map<String, Long> PERIODS = Map.of(
            "HOUR", Step.HOUR.millis(),
            "DAY", Step.DAY.millis(),
            "WEEK", 7 * Step.DAY.millis(),
            "MONTH", 30 * Step.DAY.millis(),
            "THREE_MONTHS", 90 * Step.DAY.millis());

    /** Single readings are not stored. */
    private static final Map<String, Step> STEPS =
            Map.of("RAW_DATA", Step.MINUTE, "MINUTE", Step.MINUTE, "HOURLY", Step.HOUR, "DAILY", Step.DAY);

    /** A link says all that a node needs to serve it. It is signed with the token, but does not give that away. */
    record Link(
            String tokenHash,
            int dashboard,
            int device,
            @Nullable String pin,
            Span span,
            Style style) {}

    Future<Reply> open(HttpServerRequest request, String token, Query query) {
        String pin = CloudApi.namedPin(query);
        Step step = choice(STEPS, query.get("granularityType", "RAW_DATA"));
        long period = choice(PERIODS, query.get("period", "MONTH"));
        boolean inline = choice(Map.of("FILE", false, "JSON", true), query.get("output", "FILE"));
        Style style = style(query);
        return homes.call(token, new ExportCalls.OpenRecent(DeviceRef.byToken(token), pin, step, period))
                .compose(export -> {
                    if (export.series().isEmpty()) {
                        throw new Rejection(500, "No data");
                    }
                    if (inline) {
                        return downloads.send(
                                request.response(), export, Packing.json(), new HistoryTable(style, true));
                    }
                    Link link = new Link(
                            TokenDirectory.hash(token), export.dashboard(), export.device(), pin, export.span(), style);
                    return Future.succeededFuture(
                            Reply.json(JsonNodeFactory.instance.objectNode().put("link", url(request, link, token))));
                });
    }

    Future<Reply> download(HttpServerRequest request, String file) {
        Matcher parts = FILE.matcher(file);
        if (!parts.matches()) {
            throw ExportCalls.deadLink();
        }
        Link link = read(parts.group(1));
        var call = new ExportCalls.OpenLink(
                link.dashboard(), link.device(), link.pin(), link.span(), parts.group(1), parts.group(2));
        return homes.callByHash(link.tokenHash(), call)
                .recover(cause -> Future.failedFuture(
                        cause instanceof Refusal refusal && refusal.status() == Status.INVALID_TOKEN
                                ? ExportCalls.deadLink()
                                : cause))
                .compose(export -> downloads.send(
                        request.response(),
                        export,
                        Packing.zip(name(export), ".csv"),
                        new HistoryTable(link.style(), false)));
    }

    private String url(HttpServerRequest request, Link link, String token) {
        String text = Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(Json.encodeToBuffer(link).getBytes());
        Origin origin = proxies.originOf(request);
        String host = request.getHeader(HttpHeaders.HOST);
        return (origin.tls() ? "https://" : "http://")
                + (host != null ? host : request.localAddress().toString())
                + CloudApi.ROOT + FILES + text + "/" + Signature.of(token, text) + ".zip";
    }

    /** Nothing of it is believed until the home has checked the signature. */
    private static Link read(String text) {
        try {
            Link link = Json.decodeValue(Buffer.buffer(Base64.getUrlDecoder().decode(text)), Link.class);
            if (link != null && link.tokenHash() != null && link.tokenHash().matches("[0-9a-f]{64}")) {
                return link;
            }
        } catch (DecodeException | IllegalArgumentException garbled) {
            throw ExportCalls.deadLink();
        }
        throw ExportCalls.deadLink();
    }

    private static String name(Export export) {
        return "device_data_" + export.dashboard() + "_" + export.device();
    }

    private static Style style(Query query) {
        return new Style(
                choice(Figure.values(), query.get("sourceType", "AVG")),
                choice(TimeFormat.values(), query.get("format", "TS")),
                Zones.named(query.get("tzName", "UTC"))
                        .orElseThrow(CloudHistory::incorrect)
                        .getId());
    }

    private static <T extends Enum<T>> T choice(T[] options, String name) {
        return Arrays.stream(options)
                .filter(option -> option.name().equals(name))
                .findFirst()
                .orElseThrow(CloudHistory::incorrect);
    }

    private static <T> T choice(Map<String, T> options, String name) {
        T chosen = options.get(name);
        if (chosen == null) {
            throw incorrect();
        }
        return chosen;
    }

    private static Rejection incorrect() {
        return Rejection.bad("Request with incorrect parameters");
    }
}
