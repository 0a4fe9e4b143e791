package io.pinrelay.chaos;

import io.pinrelay.cluster.rig.Member;

/** What a run does to its cluster. {@link Plant#lift} undoes each. */
enum Fault {
    KILL(Harm.MEMORY, 0, 15, (_, node) -> node.kill()),
    FREEZE(Harm.TAKEOVER, 3, 20, (_, node) -> node.freeze()),
    DRAIN(Harm.MOVE, 0, 5, (_, node) -> node.stop()),
    FULL_DISK(Harm.NONE, 8, 15, (plant, node) -> plant.diskOf(node).fill()),
    CUT_FROM_ALL(Harm.ISOLATION, 3, 20, (plant, node) -> {
        plant.cutFromPeers(node);
        plant.cluster.network().cutFromStores(node);
    }),
    CUT_FROM_STORES(Harm.YIELD, 3, 45, (plant, node) -> plant.cluster.network().cutFromStores(node)),
    CUT_FROM_PEERS(Harm.YIELD, 3, 45, Plant::cutFromPeers),
    KILL_POSTGRES(Harm.NONE, 12, 20, (plant, _) -> plant.cluster.postgres.crash()),
    FREEZE_POSTGRES(Harm.NONE, 12, 20, (plant, _) -> plant.cluster.postgres.freeze()),
    FULL_POSTGRES_DISK(Harm.NONE, 12, 20, (plant, _) -> plant.postgresDisk.fill()),
    KILL_REDIS(Harm.NONE, 5, 10, (plant, _) -> plant.cluster.redis.kill()),
    FREEZE_REDIS(Harm.NONE, 5, 10, (plant, _) -> plant.cluster.redis.freeze()),
    FULL_REDIS(Harm.NONE, 5, 10, (plant, _) -> plant.cluster.redis.command("config", "set", "maxmemory", "1")),
    STOP_KAFKA(Harm.NONE, 5, 15, (plant, _) -> plant.kafka.stop()),
    FREEZE_SIDEKIQ(Harm.NONE, 5, 10, (plant, _) -> plant.sidekiq.freeze());

    /** The most that a fault may cost the accounts of the node that it strikes. */
    enum Harm {
        /** They even keep relaying. */
        NONE,
        /** They reconnect. */
        MOVE,
        /** Their last commands. */
        TAKEOVER,
        /** Their last commands before the node gives them up. */
        YIELD,
        /** Their commands until the node has noticed. */
        ISOLATION,
        /** Their last commands and readings. */
        MEMORY
    }

    interface Blow {
        void strike(Plant plant, Member node) throws Exception;
    }

    final Harm harm;
    final int leastSeconds;
    final int mostSeconds;

    @SuppressWarnings("ImmutableEnumChecker") // Each is a lambda without state.
    final Blow blow;

    Fault(Harm harm, int leastSeconds, int mostSeconds, Blow blow) {
        this.harm = harm;
        this.leastSeconds = leastSeconds;
        this.mostSeconds = mostSeconds;
        this.blow = blow;
    }
}
