package io.pinrelay.core.placement;

import io.vertx.core.Future;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an admin can do to nodes and to the homes of accounts. Any thread may call it. What cannot be done is a {@code Refusal}. */
public interface ClusterControl {
    /**
     * A node as Postgres has it.
     *
     * @param state {@code up}, {@code draining} or {@code down}
     * @param silent whether its lease has run out although it is not down: it has died, or cannot reach Postgres
     * @param connections as of its last renewal
     */
    record Node(
            String name,
            String region,
            String state,
            boolean silent,
            long accounts,
            int connections,
            @Nullable String publicHost) {
        public boolean takesAccounts() {
            return state.equals("up") && !silent;
        }
    }

    /**
     * Where an account lives.
     *
     * @param node its home; null if it has none at the moment
     * @param region where it belongs; null if it was never placed
     * @param anchor the node that it lives on whenever that is up, if an admin has chosen one
     */
    record Residence(
            @Nullable String node,
            @Nullable String region,
            @Nullable String anchor) {}

    /** By name. */
    Future<List<Node>> nodes();

    /** Has the node begin to hand its accounts over. */
    Future<Void> drain(String node);

    /** Has a node that drains take accounts again. */
    Future<Void> resume(String node);

    /** Declares a dead node gone. */
    Future<Void> remove(String node);

    Future<Residence> residenceOf(long account);

    /** Has the account belong on this node from now on. It gets there by itself, some time. */
    Future<Void> assignToNode(long account, String node);

    /** The same for any node of a region. */
    Future<Void> assignToRegion(long account, String region);

    /** Hands the account over to where it belongs, now. Completes when it is there. */
    Future<Residence> bringHome(long account);
}
