package io.pinrelay.e2e;

import io.pinrelay.e2e.client.Account;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Tests that share a cluster of two nodes. Their accounts live at {@code home}, so {@code other} has to pass everything
 * on. Both have a public name: a device at the wrong node is redirected first, and tunnelled if it comes back.
 */
abstract class OnSharedCluster extends WithAccounts {
    TestCluster cluster;
    TestNode home;
    TestNode other;

    @RegisterExtension
    final BeforeEachCallback startOnce = context -> {
        cluster = context.getRoot()
                .getStore(Namespace.GLOBAL)
                .computeIfAbsent(TestCluster.class, _ -> new TestCluster(), TestCluster.class);
        cluster.makeWhole();
        home = cluster.home;
        other = cluster.other;
        endpoint = home.endpoint();
    };

    @Override
    Account emptyAccount() {
        return accountAt(home);
    }

    /** An empty account that lives at this node. */
    Account accountAt(TestNode node) {
        Account account = closing(node.newAccount());
        cluster.keepAccountsWhereTheyAre();
        return account;
    }

    /** Returns when the drain is over. The drained node still takes clients, and sends them on. */
    void drainHome() {
        cluster.drainHome();
    }
}
