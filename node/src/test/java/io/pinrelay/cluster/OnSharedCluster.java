package io.pinrelay.cluster;

import io.pinrelay.cluster.rig.Cluster;
import io.pinrelay.cluster.rig.Member;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.ResourceLock;

/** One cluster for many tests. Each finds it whole, whatever the last one has stopped or killed. */
@ResourceLock("the shared cluster")
abstract class OnSharedCluster {
    Cluster cluster;
    Member eu;
    Member us;
    Member ap;

    @RegisterExtension
    final BeforeEachCallback join = context -> {
        ExtensionContext.Store store = context.getRoot().getStore(Namespace.GLOBAL);
        boolean first = store.get(Cluster.class) == null;
        cluster = store.computeIfAbsent(Cluster.class, _ -> install(), Cluster.class);
        if (first) {
            cluster.start();
        }
        cluster.mend();
        eu = cluster.eu;
        us = cluster.us;
        ap = cluster.ap;
    };

    private static Cluster install() {
        try {
            return new Cluster("shared");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
