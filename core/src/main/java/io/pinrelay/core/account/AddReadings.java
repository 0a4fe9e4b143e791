package io.pinrelay.core.account;

import java.util.List;

/** Adds past readings to a pin's history, all or none. */
public record AddReadings(DeviceRef device, String pin, List<Reading> readings) implements Call<Void> {}
