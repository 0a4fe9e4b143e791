package io.pinrelay.session.live;

import io.pinrelay.session.store.Cell;

/** State that changes too often for a commit each time. The journal collects it, once per tick if it has changed. */
abstract class Journalled {
    final LiveAccount account;
    private boolean waiting;

    Journalled(LiveAccount account) {
        this.account = account;
    }

    abstract Cell cell();

    final void changed() {
        if (!waiting) {
            waiting = true;
            account.home.changes().add(this);
        }
    }

    final Cell collect() {
        waiting = false;
        return cell();
    }
}
