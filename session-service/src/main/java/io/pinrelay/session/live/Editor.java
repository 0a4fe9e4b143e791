package io.pinrelay.session.live;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.Limits;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Draft;
import io.pinrelay.core.model.Keys;
import io.pinrelay.core.placement.NotHome;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.store.AccountStore;
import io.pinrelay.session.store.Edit;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes an account's edits, one after the other. Each is committed in Postgres first and takes effect in memory after,
 * so what a client was told has happened. Values keep flowing meanwhile.
 */
public final class Editor {
    private final LiveAccount account;
    private final AccountStore store;
    private final Keys keys;
    private long revision;
    private Future<?> last = Future.succeededFuture();

    /** The effect of an edit whose commit failed, and so may or may not have happened. */
    private @Nullable Runnable inDoubt;

    Editor(LiveAccount account, long revision, int keysUsed) {
        this.account = account;
        this.store = account.home.store;
        this.revision = revision;
        this.keys = new Keys(account.tenure.account(), keysUsed);
    }

    public Future<Void> create(ObjectNode given, boolean withTokens) {
        return create(() -> given, withTokens);
    }

    /** The JSON is asked for in the edit's turn, when it is known which ids are free. */
    public Future<Void> create(Supplier<ObjectNode> json, boolean withTokens) {
        return inTurn(() -> {
            ObjectNode given = json.get();
            if (account.findDashboard(Draft.idOf(given)) != null) {
                throw Refusal.taken("the id is taken");
            }
            if (account.dashboards().size() >= Limits.DASHBOARDS) {
                throw new Refusal(Status.QUOTA_EXCEEDED, Refusal.Kind.INVALID, "too many dashboards");
            }
            Draft draft = Draft.create(given, withTokens, keys, now());
            return commit(new Revision(account, null, draft.finish(now()), draft.values()));
        });
    }

    public Future<Void> edit(int dashboardId, Consumer<Draft> change) {
        return inTurn(() -> {
            // The edit starts from what the app was shown, so properties that devices have set become part of it.
            Snapshot shown = Snapshot.outline(account.dashboard(dashboardId));
            Dashboard base = shown.withProperties();
            Draft draft = new Draft(base, keys);
            change.accept(draft);
            Dashboard next = draft.finish(now());
            return next.equals(base) && draft.values().isEmpty()
                    ? Future.succeededFuture()
                    : commit(new Revision(account, shown, next, draft.values()));
        });
    }

    public Future<Void> delete(int dashboardId) {
        return delete(dashboardId, current -> {});
    }

    /** The check runs in the edit's turn, and may refuse it. */
    public Future<Void> delete(int dashboardId, Consumer<Dashboard> check) {
        return inTurn(() -> {
            LiveDashboard dashboard = account.dashboard(dashboardId);
            check.accept(dashboard.model());
            return commit(
                    new Edit(dashboardId, dashboard.model(), null, List.of(), false), () -> account.remove(dashboard));
        });
    }

    /** Completes when the edits asked for so far are decided. */
    Future<Void> finish() {
        return inTurn(Future::succeededFuture);
    }

    boolean isIdle() {
        return last.isComplete();
    }

    /** A doubt is settled as soon as Postgres is back, since a revoked token must not keep working. */
    void tick() {
        if (inDoubt != null && isIdle()) {
            finish();
        }
    }

    private Future<Void> inTurn(Supplier<Future<Void>> work) {
        Future<Void> done = last.transform(previous -> settle()).compose(settled -> work.get());
        last = done;
        return done.onFailure(cause -> {
            if (cause instanceof NotHome) {
                account.home.evict(account);
            }
        });
    }

    private Future<Void> commit(Revision next) {
        return commit(next.edit(), next::takeEffect);
    }

    private Future<Void> commit(Edit edit, Runnable effect) {
        inDoubt = effect;
        return store.commit(account.tenure, revision, keys.used(), edit).compose(committed -> arriveAt(revision + 1));
    }

    private Future<Void> settle() {
        return inDoubt == null
                ? Future.succeededFuture()
                : store.settle(account.tenure, revision).compose(this::arriveAt);
    }

    private Future<Void> arriveAt(long stored) {
        Runnable effect = stored == revision + 1 ? inDoubt : null;
        revision = stored;
        inDoubt = null;
        if (effect != null && account.home.holds(account)) {
            effect.run();
        }
        return Future.succeededFuture();
    }

    private long now() {
        return account.home.clock.millis();
    }
}
