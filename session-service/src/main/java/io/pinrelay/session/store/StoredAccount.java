package io.pinrelay.session.store;

import io.pinrelay.core.model.Dashboard;
import io.pinrelay.session.user.Credential;
import java.util.List;

/** An account as Postgres has it at the start of a tenure. */
public record StoredAccount(
        Credential credential, long revision, int keysUsed, List<Dashboard> dashboards, List<Cell> cells) {}
