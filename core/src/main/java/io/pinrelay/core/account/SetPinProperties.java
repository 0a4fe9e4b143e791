package io.pinrelay.core.account;

import java.util.Map;

/** Sets properties, such as {@code label}, of the widgets on a virtual pin. If one is bad, none is set. */
public record SetPinProperties(DeviceRef device, String pin, Map<String, String> properties) implements Call<Void> {}
