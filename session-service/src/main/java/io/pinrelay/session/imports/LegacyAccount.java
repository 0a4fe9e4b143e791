package io.pinrelay.session.imports;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.session.user.UserName;

/**
 * An account as a legacy server saved it.
 *
 * @param digest what its apps send as the password, or empty if it has none
 * @param savedAt when it last changed, which tells a newer copy from an older
 * @param profile its dashboards and values, as apps load them
 */
public record LegacyAccount(UserName name, String digest, boolean admin, long savedAt, JsonNode profile) {
    public LegacyAccount withAdmin(boolean on) {
        return new LegacyAccount(name, digest, on, savedAt, profile);
    }

    /** The address, and the app if that is not the usual one. The rest is secret. */
    @Override
    public String toString() {
        return name.equals(new UserName(name.email())) ? name.email() : name.email() + " (" + name.appName() + ")";
    }
}
