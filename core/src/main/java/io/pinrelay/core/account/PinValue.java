package io.pinrelay.core.account;

import java.util.Map;

/**
 * What is stored of one pin.
 *
 * @param pin such as {@code V1}
 * @param name what the owner calls it, or else the same
 * @param value empty if it has none; see {@link Values}
 * @param properties those that were set since the dashboard was last edited; earlier ones are part of its widgets
 */
public record PinValue(String pin, String name, String value, Map<String, String> properties) {}
