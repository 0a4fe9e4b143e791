package io.pinrelay.core;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/**
 * The limits on all clients together, which follow the memory and the file handles that this process may use.
 *
 * @param strangers connections that have not logged in. As many again may be in their TLS handshake.
 * @param heldBytes of frames that have partly arrived, and of what waits for slow readers
 */
public record Capacity(int strangers, long heldBytes) {
    public static final Capacity OF_THIS_PROCESS = of(
            Runtime.getRuntime().maxMemory(),
            ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getMaxFileDescriptorCount());

    /** About what a TLS connection with half a record takes, most of it outside the heap. */
    private static final int STRANGER_BYTES = 64 * 1024;

    private static Capacity of(long heap, long fileHandles) {
        long strangers = Math.min(heap / STRANGER_BYTES, fileHandles / 3);
        return new Capacity(Math.clamp(strangers, 1, Limits.ANONYMOUS_CONNECTIONS), heap / 8);
    }

    /** One event loop's part, in which there is room for the most that one client may hold. */
    public Capacity sharedBy(int loops) {
        return new Capacity(Math.ceilDiv(strangers, loops), Math.max(heldBytes / loops, Limits.APP_UNSENT_BYTES));
    }
}
