package io.pinrelay.core.account;

import java.util.List;

/** Reads these pins, in this order. An empty list stands for all that have a value or a property. */
public record ReadPins(DeviceRef device, List<String> pins) implements Call<ReadPins.Answer> {
    public record Answer(List<PinValue> pins) {}

    public static ReadPins all(DeviceRef device) {
        return new ReadPins(device, List.of());
    }
}
