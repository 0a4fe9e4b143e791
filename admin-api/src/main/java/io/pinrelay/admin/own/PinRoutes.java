package io.pinrelay.admin.own;

import io.pinrelay.admin.api.ApiRequest;
import io.pinrelay.admin.api.Operations;
import io.pinrelay.admin.api.Routes;
import io.pinrelay.core.account.AddReadings;
import io.pinrelay.core.account.DeviceRef;
import io.pinrelay.core.account.PinValue;
import io.pinrelay.core.account.ReadPin;
import io.pinrelay.core.account.ReadPins;
import io.pinrelay.core.account.Reading;
import io.pinrelay.core.account.SetPinProperties;
import io.pinrelay.core.account.Values;
import io.pinrelay.core.account.WritePins;
import io.vertx.core.Future;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A device's pins. */
record PinRoutes(Home home) implements Routes {
    /** @param value a text, a list of texts, or null */
    record Shown(String pin, String name, @Nullable Object value, Map<String, String> properties) {
        static Shown of(PinValue pin) {
            List<String> fields = Values.fields(pin.value());
            return new Shown(
                    pin.pin(),
                    Objects.requireNonNullElse(pin.name(), pin.pin()),
                    fields.isEmpty() ? null : fields.size() == 1 ? fields.getFirst() : fields,
                    pin.properties());
        }
    }

    @Override
    public List<String> parts() {
        return List.of("pins.yaml");
    }

    @Override
    public void register(Operations on) {
        on.json("listPins", this::list);
        on.json("readPin", this::read);
        on.json("writePin", this::write);
        on.json("setPinProperties", this::setProperties);
        on.json("addReadings", this::addReadings);
    }

    private Future<List<Shown>> list(ApiRequest request) {
        return home.call(request, ReadPins.all(device(request)))
                .map(answer -> answer.pins().stream().map(Shown::of).toList());
    }

    private Future<Shown> read(ApiRequest request) {
        return home.call(request, new ReadPin(device(request), request.text("pin")))
                .map(Shown::of);
    }

    private Future<WritePins.Answer> write(ApiRequest request) {
        String value = Values.text(request.body().path("value"));
        return home.call(request, WritePins.one(device(request), request.text("pin"), value));
    }

    private Future<Void> setProperties(ApiRequest request) {
        Map<String, String> properties = new LinkedHashMap<>();
        request.body().forEachEntry((name, value) -> properties.put(name, Values.text(value)));
        return home.call(request, new SetPinProperties(device(request), request.text("pin"), properties));
    }

    private Future<Void> addReadings(ApiRequest request) {
        return home.call(
                request, new AddReadings(device(request), request.text("pin"), Reading.listOf(request.body())));
    }

    private static DeviceRef device(ApiRequest request) {
        return DeviceRef.byId(Home.dashboard(request), Home.device(request));
    }
}
