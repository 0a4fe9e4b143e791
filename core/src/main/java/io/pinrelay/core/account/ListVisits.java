package io.pinrelay.core.account;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks for a device's recent connections, newest first. */
public record ListVisits(int dashboard, int device) implements Call<List<ListVisits.Visit>> {
    /**
     * A connection, or several in quick succession that were alike. The times are those of the last.
     *
     * @param endedAt null while it is open, and if a node died under it
     * @param library the version that the firmware has named
     * @param reason why it ended; null while it is open
     * @param droppedFrames how many frames were over the quota
     * @param advice what the device's maker should make of it; null if all is well
     */
    public record Visit(
            long connectedAt,
            @Nullable Long endedAt,
            String address,
            String transport,
            @Nullable String library,
            @Nullable String reason,
            long droppedFrames,
            int times,
            long firstConnectedAt,
            @Nullable String advice) {}
}
