package io.pinrelay.routing.simulation;

import io.pinrelay.core.placement.Tenure;
import io.pinrelay.routing.rules.Duties;
import io.pinrelay.routing.rules.Home;
import io.pinrelay.routing.rules.Lease;
import io.pinrelay.routing.rules.Move;
import io.pinrelay.routing.rules.NodeRecord;
import io.pinrelay.routing.rules.NodeState;
import io.pinrelay.routing.rules.Steward;
import io.pinrelay.routing.rules.View.Verdict;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One process: the real rules, and in place of the service a few lines for each duty. */
final class ModelNode implements Duties {
    final Steward steward;
    final Map<Long, Tenure> inMemory = new TreeMap<>();
    int timesForgotten;

    private final World world;
    private final Machine machine;
    private final ModelPostgres postgres;
    private final UUID id;

    /** Loading or leaving, which an account never does at once. */
    private final Set<Long> busy = new HashSet<>();

    ModelNode(World world, Machine machine, List<NodeRecord> reading) {
        this.world = world;
        this.machine = machine;
        postgres = world.postgres;
        id = machine.identity.id();
        steward = new Steward(id, this, machine.clock(), reading);
    }

    void start() {
        machine.later(world.time.between(0, 200), this::tick);
        machine.later(world.time.between(500, 2_000), steward::open);
    }

    /** As on SIGTERM. */
    void stop() {
        steward.startDraining();
        Lease lease = steward.lease();
        machine.query(() -> postgres.mark(lease, NodeState.DRAINING), marked -> drain());
        machine.later(3_000, () -> {
            machine.query(() -> postgres.mark(lease, NodeState.DOWN), released -> {});
            machine.kill();
        });
    }

    void logIn(long account) {
        if (!steward.isServing()) {
            return;
        }
        machine.query(() -> postgres.read(account), home -> {
            if (home == null || home.orphaned()) {
                Home old = home == null ? Home.none(account, machine.identity.region()) : home;
                place(List.of(old), steward.view().candidates(), () -> {});
            } else if (wouldGoTo(home)) {
                Machine next = world.machine(home.node());
                next.later(world.latency(), () -> next.process.load(account));
            }
        });
    }

    boolean wouldGoTo(Home home) {
        return steward.view().judge(machine.clock(), home.node(), home.term()) == Verdict.GO;
    }

    /** The process may freeze between the fence and the commit. */
    void edit(long account) {
        Tenure tenure = inMemory.get(account);
        if (tenure != null) {
            machine.query(() -> postgres.lock(id, tenure), transaction -> {
                if (transaction == null) {
                    inMemory.remove(account, tenure);
                } else {
                    machine.later(
                            world.time.between(0, 500),
                            () -> machine.query(() -> postgres.commit(transaction), committed -> {}));
                }
            });
        }
    }

    @Override
    public void renew(Lease lease, boolean open, Set<UUID> sees) {
        ask(() -> postgres.renew(lease, open, sees));
    }

    @Override
    public void read() {
        ask(postgres::readNodes);
    }

    @Override
    public void rejoin(Lease voided, NodeState state) {
        if (world.sabotage != Sabotage.NO_REJOIN) {
            machine.query(
                    List.of(),
                    () -> postgres.take(machine.identity, state, voided),
                    reading -> steward.onRejoined(machine.clock(), reading),
                    steward::onFailure);
        }
    }

    @Override
    public void forgetAll() {
        if (world.sabotage != Sabotage.NO_FORGETTING) {
            timesForgotten++;
            inMemory.clear();
        }
    }

    @Override
    public void takeOver(NodeRecord node) {
        if (world.sabotage != Sabotage.NO_TAKEOVER) {
            machine.query(() -> postgres.takeOver(node), voided -> steward.hurry());
        }
    }

    @Override
    public void voidLease(Lease lease) {
        if (world.sabotage != Sabotage.NO_YIELDING) {
            machine.query(() -> postgres.voidLease(lease), voided -> {});
        }
    }

    @Override
    public void tellMissed(Lease lease) {
        machine.tellAll(steward.view().members(), peer -> peer.steward.onMissed(peer.machine.clock(), lease));
    }

    @Override
    public void tellYielded(Lease lease) {
        machine.tellAll(steward.view().members(), peer -> peer.steward.onYielded(lease));
    }

    @Override
    public void placeOrphans() {
        machine.query(
                () -> postgres.readAll().stream().filter(Home::orphaned).toList(),
                orphans -> place(orphans, steward.view().candidates(), () -> {}));
    }

    @Override
    public void shed(Set<String> regions, Set<String> nodes, int limit) {
        handOver(home -> regions.contains(home.region()), limit);
    }

    @Override
    public void drain() {
        handOver(home -> true, Integer.MAX_VALUE);
    }

    @Override
    public void displaced() {
        throw new AssertionError("displaced, though no other process has its id");
    }

    private void tick() {
        steward.tick(machine.clock(), machine.members());
        machine.later(Steward.TICK_MILLIS, this::tick);
    }

    private void ask(Supplier<List<NodeRecord>> statement) {
        machine.query(List.of(), statement, reading -> steward.onReading(machine.clock(), reading), steward::onFailure);
    }

    private void load(long account) {
        if (!steward.isServing() || inMemory.containsKey(account) || !busy.add(account)) {
            return;
        }
        Lease lease = steward.lease();
        int before = timesForgotten;
        machine.query(
                List.of(account),
                () -> postgres.claim(lease, account),
                tenure -> {
                    busy.remove(account);
                    if (tenure != null && before == timesForgotten) {
                        inMemory.put(account, tenure);
                    }
                },
                () -> busy.remove(account));
    }

    private void handOver(Predicate<Home> which, int limit) {
        machine.query(postgres::readAll, homes -> {
            List<Home> leaving = homes.stream()
                    .filter(home -> home.node().equals(id) && !home.orphaned() && which.test(home))
                    .filter(home -> !busy.contains(home.account()))
                    .limit(limit)
                    .toList();
            List<NodeRecord> others = steward.view().otherCandidates();
            if (!others.isEmpty()) {
                List<Long> accounts = leaving.stream().map(Home::account).toList();
                busy.addAll(accounts);
                accounts.forEach(inMemory::remove);
                place(leaving, others, () -> accounts.forEach(busy::remove));
            }
        });
    }

    private void place(List<Home> homes, List<NodeRecord> candidates, Runnable then) {
        if (!homes.isEmpty()) {
            List<Move> moves = steward.balance().choose(machine.clock(), homes, candidates);
            List<Long> rows = homes.stream().map(Home::account).toList();
            machine.query(rows, () -> postgres.move(moves), moved -> then.run(), then);
        }
    }
}
