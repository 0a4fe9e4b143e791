package io.pinrelay.chaos;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one account's clients sent, and what they were told. Things that were sent are numbered from 0. */
final class Diary {
    /** @param acknowledged null if no answer came, or a refusal */
    record Sent(int number, Instant acknowledged) {}

    /** The button's value as the device got it after a login: a command's number, or -1. */
    record Sighting(int command, Instant at) {}

    final long account;
    final List<Sent> readings = new ArrayList<>();
    final List<Sent> commands = new ArrayList<>();
    final List<Sent> edits = new ArrayList<>();
    final List<Sent> jobs = new ArrayList<>();
    final List<Sighting> sightings = new ArrayList<>();

    /** When a value had gone each way between device and app. */
    final List<Instant> meetings = new ArrayList<>();

    /** When each timer is due, by the text of its job. */
    final Map<String, Instant> timers = new LinkedHashMap<>();

    int tokenCalledInvalid;

    Diary(long account) {
        this.account = account;
    }

    String jobText(int number) {
        return "job %d of account %d".formatted(number, account);
    }
}
