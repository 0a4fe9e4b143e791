package io.pinrelay.session.imports;

import io.pinrelay.core.model.Dashboard;
import io.pinrelay.session.live.GivenStates;

/** A dashboard as the legacy server has it. The keys in its model mean nothing. */
record LegacyDashboard(Dashboard model, GivenStates states) {}
