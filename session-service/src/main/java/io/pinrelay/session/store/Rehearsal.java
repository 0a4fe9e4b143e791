package io.pinrelay.session.store;

import com.google.protobuf.InvalidProtocolBufferException;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Draft;
import io.pinrelay.core.model.Keys;
import io.pinrelay.core.model.Spec;
import io.pinrelay.core.model.Wiring;
import java.util.List;

/**
 * Takes a made-up account through the stored formats. Their libraries need a second or two to load, which the first
 * clients of a node that has just been given accounts would otherwise spend waiting.
 */
public final class Rehearsal {
    private static final String DASHBOARD = """
            {"id": 1, "devices": [{"id": 0}], "tags": [{"id": 100000, "deviceIds": [0]}],
             "widgets": [{"type": "GAUGE", "id": 1, "pinType": "VIRTUAL", "pin": 1, "value": "1"}]}""";

    private Rehearsal() {}

    /** Blocks, and touches nothing. */
    public static List<Object> play() throws InvalidProtocolBufferException {
        Dashboard dashboard =
                Draft.create(Spec.parse(DASHBOARD), true, new Keys(0, 0), 1).finish(1);
        PinState pin = PinState.newBuilder().putProperties("label", "Pump").build();
        Presence presence = Presence.newBuilder().putInfo("ver", "1").build();
        Cells cells = Cells.newBuilder()
                .addCells(Cell.newBuilder().setState(pin.toByteString()))
                .build();
        return List.of(
                TokenDirectory.hash(""),
                new Wiring(DashboardDocument.read(DashboardDocument.write(dashboard))),
                PinState.parseFrom(pin.toByteString()).getPropertiesMap(),
                Presence.parseFrom(presence.toByteString()).toBuilder().build(),
                Cells.parseFrom(cells.toByteArray()));
    }
}
