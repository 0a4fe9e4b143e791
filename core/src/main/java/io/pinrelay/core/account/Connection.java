package io.pinrelay.core.account;

import org.jspecify.annotations.Nullable;

/**
 * A client that is logged in.
 *
 * @param kind {@code device} or {@code app}
 * @param dashboard with {@code device}, the ids of a device; null for an app
 * @param droppedFrames how many of its frames were over the quota
 */
public record Connection(
        String email,
        String kind,
        @Nullable Integer dashboard,
        @Nullable Integer device,
        String address,
        String transport,
        long connectedAt,
        long droppedFrames) {}
