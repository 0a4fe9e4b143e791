package io.pinrelay.admin.own;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.nayuki.qrcodegen.QrCode;
import io.pinrelay.admin.api.Operations;
import io.pinrelay.admin.api.Routes;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** QR codes for the app to draw. */
record QrRoutes() implements Routes {
    @Override
    public List<String> parts() {
        return List.of("qr.yaml");
    }

    @Override
    public void register(Operations on) {
        on.json("encodeQrCode", request -> {
            String text = request.body().path("text").asText();
            return requireNonNull(Vertx.currentContext()).executeBlocking(() -> Map.of("rows", rows(text)), false);
        });
    }

    private static List<String> rows(String text) {
        QrCode code = QrCode.encodeText(text, QrCode.Ecc.MEDIUM);
        return IntStream.range(0, code.size)
                .mapToObj(y -> IntStream.range(0, code.size)
                        .mapToObj(x -> code.getModule(x, y) ? "1" : "0")
                        .collect(joining()))
                .toList();
    }
}
