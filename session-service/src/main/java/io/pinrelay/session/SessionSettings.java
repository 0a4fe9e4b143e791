package io.pinrelay.session;

import io.pinrelay.core.net.Proxies;
import org.jspecify.annotations.Nullable;

/**
 * What the operator decides about sessions.
 *
 * @param messageRate frames a second per connection
 * @param signupRate registrations an hour per address
 * @param entryHost the name that clients are told to use, or null for the address that they reached
 * @param loops the number of event loops to spread accounts over
 */
public record SessionSettings(
        boolean openRegistration,
        int messageRate,
        int signupRate,
        @Nullable String entryHost,
        Proxies proxies,
        int loops) {}
