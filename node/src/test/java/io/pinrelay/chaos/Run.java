package io.pinrelay.chaos;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.Cluster;
import io.pinrelay.cluster.rig.Member;
import io.pinrelay.cluster.rig.Owner;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.awaitility.core.ConditionTimeoutException;

/** Strikes a plant with one fault after another while households use it, and then checks every promise. */
final class Run {
    private static final int HOUSEHOLDS_PER_NODE = 3;

    private final Plant plant;
    private final Cluster cluster;
    private final Random random;
    private final List<Household> households = new ArrayList<>();
    private final List<Episode> episodes = new ArrayList<>();

    Run(Plant plant, Random random, Duration length) {
        this.plant = plant;
        this.random = random;
        cluster = plant.cluster;
        for (Member node : cluster.members()) {
            for (int i = 0; i < HOUSEHOLDS_PER_NODE; i++) {
                households.add(new Household(Owner.homedAt(cluster, node), random.nextLong()));
            }
        }
        households.forEach(household -> household.start(length));
        awaitCalm();
    }

    /** Returns when the cluster has got over it. */
    void strike(Fault fault) throws Exception {
        Member node = cluster.members().get(random.nextInt(cluster.members().size()));
        Duration length = Duration.ofSeconds(random.nextInt(fault.leastSeconds, fault.mostSeconds + 1));
        Set<Long> accounts = households.stream()
                .filter(household -> household.region.equals(node))
                .map(household -> household.owner.id())
                .collect(toSet());

        Instant began = Instant.now();
        fault.blow.strike(plant, node);
        Instant struck = Instant.now();
        // The fault's length, not a wait for anything.
        Thread.sleep(length);
        Instant lifted = Instant.now();
        plant.lift();
        cluster.mend();
        awaitMeetings();
        episodes.add(new Episode(fault, accounts, began, struck, lifted, Instant.now()));
        System.out.printf(
                "%s %s (%s) for %d s; whole again %d s later%n",
                began,
                fault,
                node,
                length.toSeconds(),
                Duration.between(lifted, Instant.now()).toSeconds());
        awaitCalm();
    }

    /** The promises that were broken. */
    List<String> finish(Duration atRisk) throws IOException, InterruptedException {
        for (Household household : households) {
            household.stop();
        }
        // A stop flushes the open minute, and a start has nothing but what was stored.
        cluster.members().forEach(node -> node.signal("TERM"));
        for (Member node : cluster.members()) {
            node.process().succeeds();
        }
        cluster.mend();
        Map<Household, Integer> values =
                households.stream().collect(Collectors.toMap(each -> each, Household::lookAgain));
        cluster.postgres.assertNoStaleCommit();

        List<String> violations = new ArrayList<>();

        try {
            // Jobs and batches may still be on their way through Kafka.
            eventually(() -> {
                violations.clear();
                for (Household household : households) {
                    Outcome outcome = Outcome.of(household, values.get(household), cluster.postgres, plant.sidekiq);
                    violations.addAll(Checker.violations(episodes, atRisk, household.diary, outcome));
                }
                assertThat(violations).isEmpty();
            });
        } catch (ConditionTimeoutException stillBroken) {
            assertThat(violations).as("%s", stillBroken).isNotEmpty();
        }
        return violations;
    }

    /** What was acknowledged. */
    String summary() {
        return "%d faults; %,d readings, %,d commands, %,d edits, %,d jobs, %,d logins"
                .formatted(
                        episodes.size(),
                        acknowledged(diary -> diary.readings),
                        acknowledged(diary -> diary.commands),
                        acknowledged(diary -> diary.edits),
                        acknowledged(diary -> diary.jobs),
                        households.stream()
                                .mapToInt(each -> each.diary.sightings.size())
                                .sum());
    }

    private long acknowledged(Function<Diary, List<Diary.Sent>> kind) {
        return households.stream()
                .flatMap(household -> kind.apply(household.diary).stream())
                .filter(sent -> sent.acknowledged() != null)
                .count();
    }

    /** Every account is back in its region, so that the next fault finds it there. */
    private void awaitCalm() {
        eventually(
                () -> assertThat(households).allMatch(each -> each.owner.home().equals(each.region), "is at home"));
        awaitMeetings();
    }

    private void awaitMeetings() {
        Instant now = Instant.now();
        eventually(() -> assertThat(households).allMatch(each -> each.hasMetSince(now), "relays"));
    }
}
