package io.pinrelay.session.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinrelay.core.Decimal;
import io.pinrelay.core.account.Reading;
import io.pinrelay.core.history.Recorder;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import java.util.Comparator;
import java.util.List;

/** Puts past readings into history. Each may take a row of its own, so their age and their number are bounded. */
final class Backdating {
    private Backdating() {}

    /** Takes all of them or none, and gives the newest. */
    static Reading record(LiveDevice device, Pin pin, List<Reading> readings, long now) {
        if (readings.isEmpty() || readings.size() > Reading.MAX_BATCH) {
            throw new Refusal(Status.ILLEGAL_BODY, "a batch has 1 to " + Reading.MAX_BATCH + " readings");
        }
        // In order, the readings of one minute share a tally.
        List<Reading> sorted = readings.stream()
                .sorted(Comparator.comparingLong(Reading::time))
                .toList();
        Reading newest = sorted.getLast();
        if (sorted.getFirst().time() < now - Reading.MAX_AGE.toMillis()) {
            throw new Refusal(
                    Status.ILLEGAL_BODY,
                    "a reading is over " + Reading.MAX_AGE.toDays() + " days old; times are milliseconds since 1970");
        }
        if (newest.time() > now + Recorder.MAX_AHEAD.toMillis()) {
            throw new Refusal(Status.ILLEGAL_BODY, "a reading is dated more than an hour ahead");
        }
        List<byte[]> values = sorted.stream()
                .map(reading -> Relay.fitting(pin, reading.value().getBytes(UTF_8)))
                .toList();
        device.allowance().spendOnPastReadings(sorted.size(), now);
        Slot slot = device.slot(pin);
        for (int i = 0; i < sorted.size(); i++) {
            byte[] value = values.get(i);
            slot.recordPast(Decimal.parse(value, 0, value.length), sorted.get(i).time());
        }
        device.attendance.reported(now);
        return newest;
    }
}
