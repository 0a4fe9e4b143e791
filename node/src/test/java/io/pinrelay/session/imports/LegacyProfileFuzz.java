package io.pinrelay.session.imports;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.fuzz.DashboardFuzz;
import io.pinrelay.fuzz.Mutations;

/** A bad part of a profile costs only itself: it makes a finding, never an exception. */
public final class LegacyProfileFuzz {
    private static final JsonNode SAMPLE = Mutations.legacyProfile();

    private LegacyProfileFuzz() {}

    public static void fuzzerTestOneInput(FuzzedDataProvider data) {
        ProfileReader.read(Mutations.of(SAMPLE, data), new Findings(_ -> {}))
                .forEach(dashboard -> DashboardFuzz.putToWork(dashboard.model()));
    }
}
