package io.pinrelay.routing.simulation;

import static io.pinrelay.routing.simulation.Histories.forSeeds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.routing.rules.Home;
import io.pinrelay.routing.rules.Steward.Standing;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

/** One fault at a time in three regions, and how soon the rules deal with it, in simulated time. */
class ScenarioTest {
    private static final int SEEDS = 60;

    @Test
    void aKilledNodeIsTakenOver() {
        each((world, victim) -> {
            victim.kill();
            world.settle(world.allBut(victim), 10_000);
        });
    }

    @Test
    void aFrozenNodeIsTakenOverAndRejoins() {
        each((world, victim) -> {
            victim.freeze();
            world.settle(world.allBut(victim), 13_000);
            victim.thaw();
            world.time.run(2_000);
            world.settle(world.machines, 10_000);
            assertThat(victim.process.timesForgotten).isPositive();
        });
    }

    @Test
    void aNodeThatRestartsInTimeKeepsItsAccounts() {
        each((world, victim) -> {
            victim.kill();
            world.time.run(4_000);
            victim.start();
            world.time.run(40_000);
            assertThat(world.postgres.voided).isZero();
        });
    }

    @Test
    void aNodeCutFromAllFencesItself() {
        each((world, victim) -> {
            world.cut(victim, world.allBut(victim));
            victim.cutFromPostgres = true;
            survivesAndHeals(world, world.allBut(victim), 13_000);
        });
    }

    @Test
    void aNodeCutFromPostgresYields() {
        each(ScenarioTest::cutFromPostgres);
        assertThatThrownBy(() -> each(Sabotage.NO_YIELDING, ScenarioTest::cutFromPostgres))
                .hasMessageContaining("no live home");
    }

    @Test
    void aMajorityCutFromPostgresYieldsToo() {
        each((world, survivor) -> {
            world.allBut(survivor).forEach(other -> other.cutFromPostgres = true);
            survivesAndHeals(world, List.of(survivor), 40_000);
        });
    }

    @Test
    void aNodeCutFromItsPeersYields() {
        each((world, victim) -> {
            world.cut(victim, world.allBut(victim));
            survivesAndHeals(world, world.allBut(victim), 48_000);
        });
    }

    @Test
    void ofNodesAllApartTheLowestNameCarriesOn() {
        each((world, any) -> {
            world.machines.forEach(machine -> world.cut(machine, world.allBut(machine)));
            survivesAndHeals(world, world.machines.subList(0, 1), 48_000);
        });
    }

    @Test
    void ofTwoThatOnlyLoseEachOtherOneYields() {
        each((world, any) -> {
            world.cut(world.machines.get(0), world.machines.subList(1, 2));
            survivesAndHeals(world, world.allBut(world.machines.get(1)), 48_000);
        });
    }

    @Test
    void anOutageOfPostgresAloneMovesNothing() {
        each((world, last) -> {
            List<Home> before = world.postgres.readAll();
            world.stopPostgres();
            last.cutFromPostgres = true;
            world.time.run(90_000);
            world.postgresIsUp = true;
            world.time.run(10_000);
            world.heal();
            world.time.run(40_000);

            assertThat(world.postgres.readAll()).isEqualTo(before);
            assertThat(world.machines).allMatch(machine -> machine.process.timesForgotten == 0);
        });
    }

    @Test
    void twoKeepRelayingWithoutPostgresAndTheThirdButOneDoesNot() {
        each((world, victim) -> {
            List<Machine> rest = world.allBut(victim);
            world.stopPostgres();
            victim.kill();
            world.time.run(90_000);
            assertThat(rest).allMatch(machine -> machine.process.timesForgotten == 0);

            rest.get(0).kill();
            world.time.run(2_000);
            assertThat(rest.get(1).process.steward.standing()).isEqualTo(Standing.FENCED);
        });
    }

    @Test
    void aMinorityTakesNobodyOver() {
        each((world, alone) -> {
            for (Machine other : world.allBut(alone)) {
                world.cut(alone, List.of(other));
                other.cutFromPostgres = true;
            }
            world.time.run(90_000);

            assertThat(world.postgres.voided).isZero();
            assertThat(world.machines).allMatch(machine -> machine.process.timesForgotten == 0);
        });
    }

    @Test
    void aNewNodeGetsItsShareGentlyAndThenNothingMoves() {
        forSeeds(5, seed -> {
            World world = new World(seed, Sabotage.NONE, 300, List.of("eu", "eu", "us"));
            Machine added = world.add("eu");
            added.start();
            world.time.run(20_000);
            assertThat(accountsOf(world, added)).isBetween(1L, 50L);

            world.time.run(60_000);
            long share = accountsOf(world, added);
            assertThat(share).isBetween(60L, 72L);
            world.time.run(60_000);
            assertThat(accountsOf(world, added)).isEqualTo(share);
            assertThat(accountsOf(world, world.machines.get(2))).isEqualTo(100);
        });
    }

    private static void cutFromPostgres(World world, Machine victim) {
        victim.cutFromPostgres = true;
        survivesAndHeals(world, world.allBut(victim), 40_000);
    }

    /** Settled must stay so for as long as the cut lasts. */
    private static void survivesAndHeals(World world, List<Machine> side, long millis) {
        world.settle(side, millis);
        int voided = world.postgres.voided;
        world.time.run(60_000);
        assertThat(world.unsettled(side)).isEmpty();
        world.heal();
        world.settle(world.machines, 20_000);
        assertThat(world.postgres.voided).isEqualTo(voided);
    }

    private static long accountsOf(World world, Machine machine) {
        return world.postgres.readAll().stream()
                .filter(home -> home.node().equals(machine.identity.id()))
                .count();
    }

    private static void each(BiConsumer<World, Machine> scenario) {
        each(Sabotage.NONE, scenario);
    }

    private static void each(Sabotage sabotage, BiConsumer<World, Machine> scenario) {
        forSeeds(SEEDS, seed -> {
            World world = new World(seed, sabotage, 12, List.of("eu", "us", "asia"));
            world.time.run(world.time.between(0, 2_000));
            scenario.accept(world, world.machines.get((int) (seed % 3)));
        });
    }
}
