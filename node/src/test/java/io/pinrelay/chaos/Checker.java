package io.pinrelay.chaos;

import io.pinrelay.chaos.Diary.Sent;
import io.pinrelay.chaos.Outcome.Rollup;
import io.pinrelay.protocol.Pin;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds what an account's clients were told against what became of it, promise by promise. */
final class Checker {
    /** A timer is made up for a minute, of which the account's new home may need some. */
    private static final Duration SURELY_MADE_UP = Duration.ofSeconds(45);

    /** A node that hears nobody stops when its peers' heartbeats have been missing for 7 s, which it checks each second. */
    private static final Duration UNTIL_FENCED = Duration.ofSeconds(8);

    private static final Rollup NONE = new Rollup(0, 0);

    private final List<Episode> episodes;
    private final Duration atRisk;
    private final Diary diary;
    private final Outcome outcome;
    private final List<String> violations = new ArrayList<>();

    private Checker(List<Episode> episodes, Duration atRisk, Diary diary, Outcome outcome) {
        this.episodes = episodes;
        this.atRisk = atRisk;
        this.diary = diary;
        this.outcome = outcome;
    }

    /** @param atRisk how long before a node's end its acknowledgements may come to nothing */
    static List<String> violations(List<Episode> episodes, Duration atRisk, Diary diary, Outcome outcome) {
        var checker = new Checker(episodes, atRisk, diary, outcome);
        checker.edits();
        checker.commands();
        checker.values();
        outcome.rollups().forEach(checker::rollups);
        checker.jobs();
        checker.timers();
        checker.outages();
        checker.require(diary.tokenCalledInvalid == 0, "Boards: a valid token got status 9");
        return checker.violations;
    }

    private void edits() {
        for (Sent edit : acknowledged(diary.edits)) {
            require(outcome.edits().contains(edit.number()), "Edits: " + edit + " is not stored");
        }
    }

    private void commands() {
        for (Diary.Sighting sighting : diary.sightings) {
            List<Sent> earlier = acknowledged(diary.commands).stream()
                    .filter(command -> command.acknowledged().isBefore(sighting.at()))
                    .toList();
            earlier.stream()
                    .filter(command -> !commandMayBeLost(command, earlier.getLast()))
                    .reduce((_, later) -> later)
                    .ifPresent(safe ->
                            require(sighting.command() >= safe.number(), "Commands: " + sighting + " after " + safe));
        }
    }

    /** The run ends calmly, so an older value can only have come from a spool. */
    private void values() {
        Sent last = acknowledged(diary.readings).getLast();
        require(outcome.lastValue() >= last.number(), "Values: " + outcome.lastValue() + " is stored after " + last);
    }

    private void rollups(String table, Map<Pin, Rollup> stored) {
        long found = 0;
        for (Sent reading : diary.readings) {
            long sum = stored.getOrDefault(Readings.pin(reading.number()), NONE).sum();
            if ((sum & Readings.value(reading.number())) != 0) {
                found++;
            } else if (reading.acknowledged() != null) {
                require(readingMayBeLost(reading), "Rollups: the " + table + " lack " + reading);
            }
        }
        long counted = stored.values().stream().mapToLong(Rollup::count).sum();
        require(counted == found, "Rollups: the %s count %d readings, and hold %d".formatted(table, counted, found));
    }

    private void jobs() {
        for (Sent job : acknowledged(diary.jobs)) {
            require(isDelivered(diary.jobText(job.number())), "Jobs: " + job + " was not delivered");
        }
        outcome.deliveries()
                .forEach((text, ids) -> require(ids.size() == 1, "Jobs: '" + text + "' came under the ids " + ids));
    }

    /** One that fired twice has two ids, which is found with the jobs. */
    private void timers() {
        Instant end = diary.meetings.getLast();
        diary.timers.forEach((text, due) -> {
            boolean excused = episodes.stream()
                    .anyMatch(episode -> due.isAfter(episode.began().minus(atRisk))
                            && due.plus(SURELY_MADE_UP).isBefore(episode.mended()));
            require(
                    isDelivered(text) || excused || due.plus(atRisk).isAfter(end),
                    "Timers: '" + text + "' never fired");
        });
    }

    private void outages() {
        for (Episode episode : episodes) {
            if (episode.fault().harm == Fault.Harm.NONE) {
                require(
                        diary.meetings.stream()
                                .anyMatch(at -> at.isAfter(episode.struck()) && at.isBefore(episode.lifted())),
                        "Relaying: none during " + episode);
            }
        }
    }

    private boolean readingMayBeLost(Sent reading) {
        return episodes.stream()
                .anyMatch(episode ->
                        episode.fault().harm == Fault.Harm.MEMORY && isAtRisk(reading, episode, episode.struck()));
    }

    /** @param last the last that was acknowledged before the clients had to log in again */
    private boolean commandMayBeLost(Sent command, Sent last) {
        return episodes.stream().anyMatch(episode -> switch (episode.fault().harm) {
            case MEMORY, TAKEOVER -> isAtRisk(command, episode, episode.struck());
            case YIELD ->
                isAtRisk(command, episode, episode.mended())
                        && command.acknowledged().plus(atRisk).isAfter(last.acknowledged());
            case ISOLATION -> isAtRisk(command, episode, episode.struck().plus(UNTIL_FENCED));
            case NONE, MOVE -> false;
        });
    }

    private boolean isAtRisk(Sent sent, Episode episode, Instant until) {
        return episode.accounts().contains(diary.account)
                && sent.acknowledged().isAfter(episode.began().minus(atRisk))
                && sent.acknowledged().isBefore(until.plus(atRisk));
    }

    private boolean isDelivered(String text) {
        return !outcome.deliveries().getOrDefault(text, Set.of()).isEmpty();
    }

    private static List<Sent> acknowledged(List<Sent> all) {
        return all.stream().filter(sent -> sent.acknowledged() != null).toList();
    }

    private void require(boolean kept, String violation) {
        if (!kept) {
            violations.add(violation + " (account " + diary.account + ")");
        }
    }
}
