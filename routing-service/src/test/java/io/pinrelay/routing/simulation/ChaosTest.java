package io.pinrelay.routing.simulation;

import static io.pinrelay.routing.simulation.Histories.forSeeds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.routing.rules.NodeRecord;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Faults at random, one on top of the other. {@link ModelPostgres} checks each commit. */
class ChaosTest {
    private static final int HISTORIES = Integer.getInteger("histories", 2_000);
    private static final List<String> REGIONS = List.of("eu", "us", "eu", "asia", "us");

    @Test
    void noCommitIsStaleAndEveryAccountEndsWithOneLiveHome() {
        var commits = new IntSummaryStatistics();
        var voided = new IntSummaryStatistics();
        forSeeds(HISTORIES, seed -> {
            ModelPostgres postgres = history(seed, Sabotage.NONE).postgres;
            commits.accept(postgres.commits);
            voided.accept(postgres.voided);
        });

        assertThat(commits.getAverage()).as("commits in a history").isGreaterThan(50);
        assertThat(voided.getAverage()).as("voided leases in a history").isGreaterThan(0.5);
    }

    @ParameterizedTest
    @CsvSource({
        "NO_FENCE, a stale commit",
        "NO_ROW_LOCK, a stale commit",
        "NO_NEW_EPOCH, two nodes commit",
        "NO_TAKEOVER, no live home",
        "NO_FORGETTING, a second home",
        "NO_REJOIN, is OUT"
    })
    void theChecksNoticeAMissingSafeguard(Sabotage sabotage, String violation) {
        assertThatThrownBy(() -> forSeeds(HISTORIES, seed -> history(seed, sabotage)))
                .hasMessageContaining(violation);
    }

    private static World history(long seed, Sabotage sabotage) {
        World world = new World(seed, sabotage, 10, REGIONS.subList(0, 2 + (int) (seed % 4)));
        Timeline time = world.time;
        for (int faults = time.between(3, 9); faults > 0; faults--) {
            strike(world);
            time.run(time.chance(0.2) ? time.between(25_000, 45_000) : time.between(0, 12_000));
        }

        world.heal();
        // What was on its way, a stop or a slow statement, comes to an end.
        time.run(15_000);
        Machine survivor = time.oneOf(world.machines);
        world.machines.stream()
                .filter(machine -> machine == survivor || time.chance(0.5))
                .forEach(Machine::start);
        time.run(7_000);
        removeWhomNobodyMayTakeOver(world);
        List<Machine> living =
                world.machines.stream().filter(Machine::isRunning).toList();
        world.settle(living, 20_000);
        return world;
    }

    private static void strike(World world) {
        Timeline time = world.time;
        Machine victim = time.oneOf(world.machines);
        List<Machine> others = world.allBut(victim);
        switch (time.between(0, 13)) {
            case 0 -> victim.kill();
            case 1 -> {
                victim.kill();
                time.run(time.between(0, 8_000));
                victim.start();
            }
            case 2 -> victim.later(0, () -> victim.process.stop());
            case 3 -> victim.freeze();
            case 4 -> {
                victim.freeze();
                time.after(time.between(100, 20_000), victim::thaw);
            }
            case 5 -> {
                world.cut(victim, others);
                victim.cutFromPostgres = true;
            }
            case 6 -> victim.cutFromPostgres = true;
            case 7 -> world.cut(victim, others);
            case 8 -> world.cut(victim, List.of(time.oneOf(others)));
            case 9 -> {
                int border = time.between(1, others.size());
                List<Machine> far = world.machines.subList(border, world.machines.size());
                world.machines.subList(0, border).forEach(near -> world.cut(near, far));
            }
            case 10 -> {
                world.stopPostgres();
                time.after(time.between(100, 40_000), () -> world.postgresIsUp = true);
            }
            case 11 -> world.loss = time.between(1, 30) / 100.0;
            case 12 -> world.machines.forEach(Machine::start);
            default -> world.heal();
        }
    }

    /** The operator's part, when more than half of a roster have died. */
    private static void removeWhomNobodyMayTakeOver(World world) {
        for (NodeRecord node : world.postgres.readNodes()) {
            long alive = node.roster().stream()
                    .filter(id -> world.machine(id).isRunning())
                    .count();
            if (node.hasRunOut() && 2 * alive < node.roster().size()) {
                world.postgres.voidLease(node.lease());
            }
        }
    }
}
