package io.pinrelay.core.account;

/** Reads a pin, which need not have a value. Here and in the other calls, a pin is {@code V1} or its owner's name for it. */
public record ReadPin(DeviceRef device, String pin) implements Call<PinValue> {}
