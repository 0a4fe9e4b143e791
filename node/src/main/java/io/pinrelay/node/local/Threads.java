package io.pinrelay.node.local;

/** Threads for reads that block for as long as a process lives. */
final class Threads {
    private Threads() {}

    static void startDaemon(Runnable work) {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        thread.start();
    }
}
