package io.pinrelay.chaos;

import io.pinrelay.cluster.rig.Member;
import io.pinrelay.testkit.Shell;
import java.nio.file.Path;

/** What a node holds on to. */
record Vitals(long liveHeapMegabytes, long residentMegabytes, long threads, long fileHandles) {
    private static final double FLAT = 1.25;

    static Vitals of(Member node) {
        long pid = node.process().pid();
        Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
        return new Vitals(
                number("%s %d GC.class_histogram | awk '/^Total/ {print $3}'".formatted(jcmd, pid)) >> 20,
                number("awk '/^VmRSS/ {print $2}' /proc/%d/status".formatted(pid)) >> 10,
                number("ls /proc/%d/task | wc -l".formatted(pid)),
                number("ls /proc/%d/fd | wc -l".formatted(pid)));
    }

    boolean isFlatSince(Vitals earlier) {
        return liveHeapMegabytes <= FLAT * earlier.liveHeapMegabytes
                && residentMegabytes <= FLAT * earlier.residentMegabytes
                && threads <= FLAT * earlier.threads
                && fileHandles <= FLAT * earlier.fileHandles;
    }

    private static long number(String script) {
        return Long.parseLong(Shell.run(script).strip());
    }
}
