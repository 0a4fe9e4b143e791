package io.pinrelay.core.account;

import java.util.List;

/** Writes pins, in order and all with one time. If a pin or a value is bad, none is written. */
public record WritePins(DeviceRef device, List<Write> writes) implements Call<WritePins.Answer> {
    /** One pin, and its value as {@link Values} describes it. */
    public record Write(String pin, String value) {}

    /** Says whether all went to the device. They are stored in any case. */
    public record Answer(boolean delivered) {}

    public static WritePins one(DeviceRef device, String pin, String value) {
        return new WritePins(device, List.of(new Write(pin, value)));
    }
}
