package io.pinrelay.e2e;

import io.pinrelay.e2e.client.Account;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests that share one node, and so one clock: they run one at a time, each with accounts of its own. */
abstract class OnSharedNode extends WithAccounts {

    TestNode node;

    @RegisterExtension
    final BeforeEachCallback startOnce = context -> {
        node = context.getRoot()
                .getStore(Namespace.GLOBAL)
                .computeIfAbsent(TestNode.class, _ -> new TestNode(TestNode.GENEROUS), TestNode.class);
        endpoint = node.endpoint();
    };

    @Override
    Account emptyAccount() {
        return closing(node.newAccount());
    }
}
