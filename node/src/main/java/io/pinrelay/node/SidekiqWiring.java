package io.pinrelay.node;

import io.pinrelay.job.sidekiq.SidekiqSettings;
import org.jspecify.annotations.Nullable;

/** From the settings to the Sidekiq bridge. */
final class SidekiqWiring {
    private SidekiqWiring() {}

    static @Nullable SidekiqSettings settings(SettingValues values) {
        return null;
    }

    /** Starts what the settings ask of a node, which may be nothing. */
    static void start(Assembly node) {}

    static void startBridge(Assembly process) {
        throw new UnsupportedOperationException();
    }
}
