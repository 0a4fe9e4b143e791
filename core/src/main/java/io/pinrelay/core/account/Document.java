package io.pinrelay.core.account;

import org.jspecify.annotations.Nullable;

/**
 * An answer that is JSON already, so that nobody on its way has to parse it.
 *
 * @param json empty after a delete
 * @param version of the dashboard that it is part of, to make the next edit {@link Basis depend} on
 * @param id of what the call has made
 */
public record Document(
        String json, @Nullable String version, @Nullable String id) {}
