package io.pinrelay.session.calls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.account.Basis;
import io.pinrelay.core.account.Document;
import io.pinrelay.core.account.PartCall.AddPart;
import io.pinrelay.core.account.PartCall.DeletePart;
import io.pinrelay.core.account.PartCall.Kind;
import io.pinrelay.core.account.PartCall.ListParts;
import io.pinrelay.core.account.PartCall.NamePin;
import io.pinrelay.core.account.PartCall.ReadEvents;
import io.pinrelay.core.account.PartCall.ReadPart;
import io.pinrelay.core.account.PartCall.RenewDeviceToken;
import io.pinrelay.core.account.PartCall.ReplacePart;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.live.LiveDashboard;
import io.vertx.core.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** The calls about a dashboard's devices, tags, widgets and rules. */
final class PartCalls {
    private PartCalls() {}

    static void register(Calls calls) {
        calls.on(ListParts.class, PartCalls::list);
        calls.on(ReadPart.class, (account, call) -> read(account.dashboard(call.dashboard()), call.kind(), call.id()));
        calls.on(AddPart.class, PartCalls::add);
        calls.on(ReplacePart.class, PartCalls::replace);
        calls.on(DeletePart.class, PartCalls::delete);
        calls.on(RenewDeviceToken.class, PartCalls::renewToken);
        calls.on(NamePin.class, PartCalls::namePin);
        calls.on(ReadEvents.class, PartCalls::events);
    }

    private static Future<Document> list(LiveAccount account, ListParts call) {
        LiveDashboard dashboard = account.dashboard(call.dashboard());
        return Documents.of(dashboard, Parts.of(call.kind()).all(dashboard));
    }

    private static Future<Document> read(LiveDashboard dashboard, Kind kind, String id) {
        return Documents.of(dashboard, id, Parts.of(kind).one(dashboard, id));
    }

    private static Future<Document> add(LiveAccount account, AddPart call) {
        ObjectNode given = Parts.parse(call.json());
        AtomicReference<String> id = new AtomicReference<>("");
        return Documents.edit(
                        account,
                        call.basis(),
                        (draft, current) -> id.set(Parts.of(call.kind()).add(draft, current, given)))
                .compose(dashboard -> read(dashboard, call.kind(), String.valueOf(id.get())));
    }

    private static Future<Document> replace(LiveAccount account, ReplacePart call) {
        ObjectNode given = Parts.parse(call.json());
        return Documents.edit(
                        account,
                        call.basis(),
                        (draft, current) -> Parts.of(call.kind()).replace(draft, current, call.id(), given))
                .compose(dashboard -> read(dashboard, call.kind(), call.id()));
    }

    private static Future<Document> delete(LiveAccount account, DeletePart call) {
        return Documents.edit(
                        account,
                        call.basis(),
                        (draft, current) -> Parts.of(call.kind()).delete(draft, current, call.id()))
                .compose(dashboard -> Documents.of(dashboard, MissingNode::getInstance));
    }

    private static Future<Document> renewToken(LiveAccount account, RenewDeviceToken call) {
        return Documents.edit(
                        account, Basis.any(call.dashboard()), (draft, current) -> draft.refreshToken(call.device()))
                .compose(dashboard -> read(dashboard, Kind.DEVICE, Integer.toString(call.device())));
    }

    private static Future<Document> namePin(LiveAccount account, NamePin call) {
        return Documents.edit(
                        account,
                        call.basis(),
                        (draft, current) -> draft.namePin(
                                call.device(), Parts.pin(current.device(call.device()), call.pin()), call.name()))
                .compose(dashboard -> read(dashboard, Kind.DEVICE, Integer.toString(call.device())));
    }

    private static Future<Document> events(LiveAccount account, ReadEvents call) {
        LiveDashboard dashboard = account.dashboard(call.dashboard());
        Supplier<JsonNode> device = Parts.of(Kind.DEVICE).one(dashboard, Integer.toString(call.device()));
        return Documents.of(dashboard, () -> {
            ArrayNode newestFirst = JsonNodeFactory.instance.arrayNode();
            device.get().path("events").forEach(event -> newestFirst.insert(0, event));
            return newestFirst;
        });
    }
}
