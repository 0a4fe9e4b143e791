package io.pinrelay.session.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.ByteString;
import io.pinrelay.core.account.Values;
import io.pinrelay.core.model.TargetPin;
import io.pinrelay.session.store.PinState;
import java.util.Comparator;
import java.util.TreeMap;

/** All that is stored of the pins of a dashboard's devices and tags, whether or not a widget shows it. */
public final class ValuesJson {
    private ValuesJson() {}

    public static JsonNode of(Snapshot snapshot) {
        ArrayNode all = JsonNodeFactory.instance.arrayNode();
        snapshot.states().keySet().stream()
                .sorted(Comparator.comparingInt(TargetPin::target)
                        .thenComparingInt(place -> place.pin().index()))
                .forEachOrdered(place -> write(place, snapshot.state(place), all));
        return all;
    }

    private static void write(TargetPin place, PinState state, ArrayNode all) {
        if (state.getValue().isEmpty() && state.getPropertiesCount() == 0) {
            return;
        }
        ObjectNode json = all.addObject()
                .put("deviceId", place.target())
                .put("pin", place.pin().toString());
        writeFields(state.getValue(), json.putArray("values"));
        state.getBacklogList()
                .forEach(
                        line -> writeFields(line, json.withArrayProperty("kept").addArray()));
        new TreeMap<>(state.getPropertiesMap())
                .forEach((name, value) -> json.withObjectProperty("properties").put(name, value));
    }

    private static void writeFields(ByteString value, ArrayNode fields) {
        Values.fields(value.toStringUtf8()).forEach(fields::add);
    }
}
