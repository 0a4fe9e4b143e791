package io.pinrelay.routing.simulation;

import io.pinrelay.routing.rules.Home;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** A cluster, its Postgres, and clients that log in and edit without rest. */
final class World {
    static final int MAX_NODES = 5;

    final Timeline time;
    final Sabotage sabotage;
    final ModelPostgres postgres;
    final List<Machine> machines = new ArrayList<>();
    boolean postgresIsUp = true;

    /** The share of messages that are lost, and of those that take seconds. */
    double loss;

    private final int accounts;

    /** Starts a node in each region that is named, and runs until every account is in its home's memory. */
    World(long seed, Sabotage sabotage, int accounts, List<String> regions) {
        this.sabotage = sabotage;
        this.accounts = accounts;
        time = new Timeline(seed);
        postgres = new ModelPostgres(time, sabotage);
        regions.forEach(this::add);
        machines.forEach(Machine::start);
        time.run(5_000);
        for (int round = 0; round < 2; round++) {
            for (int account = 0; account < accounts; account++) {
                machines.get(account % machines.size()).process.logIn(account);
            }
            time.run(1_000);
        }
        actAsClient();
    }

    Machine add(String region) {
        Machine machine = new Machine(this, machines.size(), region);
        machines.add(machine);
        return machine;
    }

    Machine machine(UUID id) {
        return machines.get((int) id.getLeastSignificantBits());
    }

    List<Machine> allBut(Machine machine) {
        return machines.stream().filter(other -> other != machine).toList();
    }

    boolean loses() {
        return time.chance(loss);
    }

    long latency() {
        return loses() ? time.between(1_000, 12_000) : time.between(1, 80);
    }

    void cut(Machine one, List<Machine> others) {
        for (Machine other : others) {
            one.cutFrom.add(other);
            other.cutFrom.add(one);
        }
    }

    void stopPostgres() {
        postgresIsUp = false;
        postgres.abortAll();
    }

    void heal() {
        postgresIsUp = true;
        loss = 0;
        for (Machine machine : machines) {
            machine.cutFrom.clear();
            machine.cutFromPostgres = false;
            machine.thaw();
        }
    }

    /** What is amiss, unless each account has one home, among these nodes, to which each of them sends its clients. */
    Optional<String> unsettled(List<Machine> side) {
        for (Machine machine : side) {
            if (!machine.process.steward.isServing()) {
                return Optional.of(machine.identity.name() + " is " + machine.process.steward.standing());
            }
        }
        for (Home home : postgres.readAll()) {
            Machine host = machine(home.node());
            if (home.orphaned() || !side.contains(host) || !side.stream().allMatch(by -> by.process.wouldGoTo(home))) {
                return Optional.of("no live home: " + home);
            }
            if (allBut(host).stream()
                    .anyMatch(other -> other.isRunning() && other.process.inMemory.containsKey(home.account()))) {
                return Optional.of("a second home: " + home);
            }
        }
        return Optional.empty();
    }

    /** Runs until all is settled on this side, and fails if that takes longer. */
    void settle(List<Machine> side, long millis) {
        for (long end = time.now() + millis; time.now() < end && unsettled(side).isPresent(); ) {
            time.run(250);
        }
        unsettled(side).ifPresent(problem -> {
            throw new AssertionError(problem);
        });
    }

    /** Odd accounts are never edited, so that a second home of theirs is not cleared up by the fence. */
    private void actAsClient() {
        Machine entry = time.oneOf(machines);
        if (entry.isRunning()) {
            entry.process.logIn(time.between(0, accounts - 1));
            List<Long> editable = entry.process.inMemory.keySet().stream()
                    .filter(account -> account % 2 == 0)
                    .toList();
            if (!editable.isEmpty()) {
                entry.process.edit(time.oneOf(editable));
            }
        }
        time.after(time.between(50, 600), this::actAsClient);
    }
}
