package io.pinrelay.fuzz;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Draft;
import io.pinrelay.core.model.Keys;
import io.pinrelay.core.model.Spec;
import io.pinrelay.core.model.Wiring;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.session.rules.RuleList;
import io.pinrelay.session.rules.RuleReader;
import io.pinrelay.session.rules.Rulebook;

/** A dashboard from an app is refused, or else can be put to work. */
public final class DashboardFuzz {
    private static final JsonNode SAMPLE = Mutations.legacyProfile().at("/dashBoards/0");

    private DashboardFuzz() {}

    public static void fuzzerTestOneInput(FuzzedDataProvider data) {
        String json = Mutations.of(SAMPLE, data).toString();
        Dashboard dashboard;
        try {
            dashboard = Draft.create(Spec.parse(json), true, new Keys(1, 0), 1).finish(2);
            RuleReader.check(null, dashboard);
        } catch (Refusal _) {
            return;
        }
        putToWork(dashboard);
    }

    /** What is stored must load, so not even a refusal will do. */
    public static void putToWork(Dashboard dashboard) {
        var _ = new Rulebook(dashboard, new Wiring(dashboard));
        var _ = new RuleList(dashboard).all();
    }
}
