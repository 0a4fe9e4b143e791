package io.pinrelay.core.account;

import org.jspecify.annotations.Nullable;

/**
 * A client that is logged in.
 *
 * @param kind {@code device}, {@code app} or {@code guest}
 * @param dashboard a device's or a guest's
 * @param droppedFrames how many of its frames were over the quota
 */
public record LiveConnection(
        String email,
        String kind,
        @Nullable Integer dashboard,
        @Nullable Integer device,
        String address,
        String transport,
        long connectedAt,
        long droppedFrames) {}
