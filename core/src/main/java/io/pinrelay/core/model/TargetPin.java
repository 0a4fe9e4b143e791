package io.pinrelay.core.model;

import io.pinrelay.protocol.Pin;

/** A pin of a target: a device, a tag or a device selector, by its id within the dashboard. */
public record TargetPin(int target, Pin pin) {}
