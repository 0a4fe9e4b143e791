package io.pinrelay.node;

import io.pinrelay.core.history.Retention;

/** Reads how long history is kept. */
final class RetentionSettings {
    private RetentionSettings() {}

    static Retention of(SettingValues values) {
        return new Retention(null, null, null);
    }
}
