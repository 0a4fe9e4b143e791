package io.pinrelay.node;

import io.pinrelay.node.storage.DatabaseUrl;
import io.pinrelay.node.storage.SetupLock;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.session.user.Users;

/** The account that a new database gets. Of nodes that start together, one makes it. */
record FirstAdmin(DatabaseUrl database, Users users, String email) {
    /** Tells whether this call made it. Blocks. */
    boolean add(String password) {
        return SetupLock.holding(database, () -> {
            if (!users.isEmpty().await()) {
                return false;
            }
            try {
                users.add(email, password, true).await();
                return true;
            } catch (Refusal e) {
                throw Failures.of("cannot create the admin from " + Setting.ADMIN_EMAIL.variable(), e);
            }
        });
    }
}
