package io.pinrelay.routing.simulation;

import io.pinrelay.routing.NodeIdentity;
import io.pinrelay.routing.rules.NodeState;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What a node runs on: a clock of its own, links that can be cut, and a process that can be killed or frozen. */
final class Machine {
    private static final long KILL_NOTICED_MILLIS = 1_000;
    private static final long SILENCE_NOTICED_MILLIS = 8_000;

    final NodeIdentity identity;
    final Set<Machine> cutFrom = new HashSet<>();
    boolean cutFromPostgres;

    /** Null while none runs. */
    ModelNode process;

    private final World world;
    private final Timeline time;
    private final int index;
    private final long clockOffset;
    private final long[] lastHeard = new long[World.MAX_NODES];
    private final List<Runnable> heldUp = new ArrayList<>();
    private boolean frozen;
    private long diedAt;

    Machine(World world, int index, String region) {
        this.world = world;
        this.time = world.time;
        this.index = index;
        var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 5701);
        identity = new NodeIdentity(new UUID(1, index), "node" + index, region, address, 1, null, 0, 0);
        clockOffset = time.between(-1_000_000, 1_000_000);
    }

    long clock() {
        return time.now() + clockOffset;
    }

    boolean isRunning() {
        return process != null && !frozen;
    }

    /** A start fails without Postgres. */
    void start() {
        if (process == null && hasPostgres()) {
            for (Machine other : world.machines) {
                lastHeard[other.index] = time.now() - SILENCE_NOTICED_MILLIS;
            }
            process = new ModelNode(world, this, world.postgres.take(identity, NodeState.UP, null));
            process.start();
        }
    }

    void kill() {
        process = null;
        diedAt = time.now();
        frozen = false;
        heldUp.clear();
    }

    void freeze() {
        frozen = process != null;
    }

    void thaw() {
        frozen = false;
        heldUp.forEach(action -> later(0, action));
        heldUp.clear();
    }

    /** Happens in the process that runs now, when it is not frozen, or never. */
    void later(long millis, Runnable action) {
        ModelNode owner = process;
        time.after(millis, () -> {
            if (owner == null || owner != process) {
                return;
            }
            if (frozen) {
                heldUp.add(action);
            } else {
                action.run();
            }
        });
    }

    /** A peer that was lost takes a while to be found again. */
    Set<UUID> members() {
        Set<UUID> members = new HashSet<>();
        for (Machine other : world.machines) {
            boolean known = time.now() - lastHeard[other.index] < SILENCE_NOTICED_MILLIS;
            boolean linked = !cutFrom.contains(other);
            if (linked && other.isRunning() && (known || time.chance(0.25))) {
                lastHeard[other.index] = time.now();
            } else if (linked && other.process == null && time.now() - other.diedAt >= KILL_NOTICED_MILLIS) {
                lastHeard[other.index] = time.now() - SILENCE_NOTICED_MILLIS;
            }
            if (other == this || time.now() - lastHeard[other.index] < SILENCE_NOTICED_MILLIS) {
                members.add(other.identity.id());
            }
        }
        return members;
    }

    void tellAll(Set<UUID> members, Consumer<ModelNode> message) {
        for (Machine other : world.machines) {
            if (other != this && members.contains(other.identity.id()) && !cutFrom.contains(other) && !world.loses()) {
                other.later(world.latency(), () -> message.accept(other.process));
            }
        }
    }

    /** The statement waits for these accounts' rows. It may run though the caller sees a failure, even after that. */
    <T> void query(List<Long> rows, Supplier<T> statement, Consumer<T> answer, Runnable failure) {
        var call = new Object() {
            final ModelNode caller = process;
            final long sentAt = time.now();
            boolean over;

            void end(long after, Runnable outcome) {
                if (!over && caller == process) {
                    over = true;
                    later(Math.max(0, after), outcome);
                }
            }

            void arrive(long waited) {
                long left = sentAt + ModelPostgres.TIMEOUT_MILLIS - time.now();
                if (!hasPostgres() || waited >= ModelPostgres.TIMEOUT_MILLIS || world.loses()) {
                    end(time.chance(0.5) ? 0 : left, failure);
                } else if (!rows.isEmpty() && world.postgres.anyLocked(rows)) {
                    time.after(50, () -> arrive(waited + 50));
                } else {
                    T result = statement.get();
                    boolean heard = left > 0 && !world.loses();
                    end(heard ? Math.min(left, world.latency()) : left, heard ? () -> answer.accept(result) : failure);
                }
            }
        };
        long latency = world.latency();
        if (latency > ModelPostgres.TIMEOUT_MILLIS) {
            call.end(ModelPostgres.TIMEOUT_MILLIS, failure);
        }
        time.after(latency, () -> call.arrive(0));
    }

    <T> void query(Supplier<T> statement, Consumer<T> answer) {
        query(List.of(), statement, answer, () -> {});
    }

    private boolean hasPostgres() {
        return world.postgresIsUp && !cutFromPostgres;
    }
}
