package io.pinrelay.admin.own;

import static io.pinrelay.admin.own.Home.basis;
import static io.pinrelay.admin.own.Home.dashboard;
import static io.pinrelay.admin.own.Home.device;
import static io.pinrelay.admin.own.Home.deviceName;

import io.pinrelay.admin.api.ApiRequest;
import io.pinrelay.admin.api.Operations;
import io.pinrelay.admin.api.Routes;
import io.pinrelay.core.account.PartCall.AddPart;
import io.pinrelay.core.account.PartCall.DeletePart;
import io.pinrelay.core.account.PartCall.Kind;
import io.pinrelay.core.account.PartCall.ListParts;
import io.pinrelay.core.account.PartCall.NamePin;
import io.pinrelay.core.account.PartCall.ReadEvents;
import io.pinrelay.core.account.PartCall.ReadPart;
import io.pinrelay.core.account.PartCall.RenewDeviceToken;
import io.pinrelay.core.account.PartCall.ReplacePart;
import io.vertx.core.Future;
import java.util.List;
import java.util.Locale;

/** A dashboard's devices, tags, widgets and rules. */
record PartRoutes(Home home) implements Routes {
    @Override
    public List<String> parts() {
        return List.of("devices.yaml", "tags.yaml", "widgets.yaml", "rules.yaml");
    }

    @Override
    public void register(Operations on) {
        register(on, Kind.DEVICE, "Device");
        register(on, Kind.TAG, "Tag");
        register(on, Kind.WIDGET, "Widget");
        register(on, Kind.RULE, "Rule");
        on.raw("renewDeviceToken", this::renewToken);
        on.raw("listDeviceEvents", request -> home.relay(request, new ReadEvents(dashboard(request), device(request))));
        on.raw("namePin", this::namePin);
        on.raw("unnamePin", this::namePin);
    }

    /** Each kind has the same five operations, such as {@code listTags} and {@code addTag}. */
    private void register(Operations on, Kind kind, String name) {
        on.raw("list" + name + "s", request -> home.relay(request, new ListParts(dashboard(request), kind)));
        on.raw(
                "read" + name,
                request -> home.relay(request, new ReadPart(dashboard(request), kind, id(request, kind))));
        on.raw("add" + name, request -> add(request, kind));
        on.raw("replace" + name, request -> replace(request, kind));
        on.raw("delete" + name, request -> delete(request, kind));
    }

    private Future<Void> add(ApiRequest request, Kind kind) {
        return home.create(
                request,
                new AddPart(basis(request), kind, request.body().toString()),
                "/dashboards/" + dashboard(request) + "/" + noun(kind) + "s");
    }

    private Future<Void> replace(ApiRequest request, Kind kind) {
        return home.relay(
                request,
                new ReplacePart(
                        basis(request), kind, id(request, kind), request.body().toString()));
    }

    private Future<Void> delete(ApiRequest request, Kind kind) {
        DeletePart delete = new DeletePart(basis(request), kind, id(request, kind));
        return kind == Kind.DEVICE
                ? home.relay(request, delete, "device.delete", deviceName(request))
                : home.relay(request, delete);
    }

    private Future<Void> renewToken(ApiRequest request) {
        return home.relay(
                request,
                new RenewDeviceToken(dashboard(request), device(request)),
                "device.renew-token",
                deviceName(request));
    }

    private Future<Void> namePin(ApiRequest request) {
        String name = request.body().path("name").textValue();
        return home.relay(request, new NamePin(basis(request), device(request), request.text("pin"), name));
    }

    private static String id(ApiRequest request, Kind kind) {
        return request.text(noun(kind));
    }

    private static String noun(Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
