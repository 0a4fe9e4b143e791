package io.pinrelay.session.rules;

import io.pinrelay.protocol.Pin;

/** What sets a rule off. */
public sealed interface Trigger permits Trigger.Value, Trigger.Offline, Trigger.LogEvent, Schedule {
    /** A write that turns the condition true. */
    record Value(Pin pin, Condition condition) implements Trigger {}

    /** The device has been away for this long. */
    record Offline(long millis) implements Trigger {}

    /** The device logs an event with this code, or with any other if it is empty. */
    record LogEvent(String code) implements Trigger {}
}
