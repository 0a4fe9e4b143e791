package io.pinrelay.cluster.scenario;

import static io.pinrelay.cluster.rig.Waiting.since;

import io.pinrelay.cluster.rig.Cluster;
import io.pinrelay.cluster.rig.DelayLine;
import io.pinrelay.cluster.rig.Owner;
import io.pinrelay.cluster.rig.Pair;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Regions that lie far apart, and an account whose home, us, is far from Postgres too. */
public record Distance(DelayLine line, Owner owner) {
    public static final Duration ROUND_TRIP = Duration.ofMillis(150);

    /** Starts the cluster. */
    public static Distance across(Cluster cluster) throws IOException {
        DelayLine line = cluster.spreadOut();
        line.setRoundTrip(ROUND_TRIP);
        // Whichever node is first makes the tables, which takes hundreds of round trips.
        cluster.eu.launch();
        cluster.eu.awaitReady();
        cluster.start();
        return new Distance(line, Owner.homedAt(cluster, cluster.us));
    }

    /** How long each value took from the device to the app and another back, shortest first. */
    public static List<Duration> roundTrips(Pair pair, int count) {
        var times = new ArrayList<Duration>();
        for (int i = 0; i < count; i++) {
            long start = System.nanoTime();
            pair.relay();
            times.add(since(start));
        }
        return times.stream().sorted().toList();
    }
}
