package io.pinrelay.cluster.rig;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.commons.io.IOUtils;

/** Proxies that pass bytes on late. They stand in for netem, which not every kernel has, and last as long as the JVM. */
public final class DelayLine {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final ReadWriteLock gate = new ReentrantReadWriteLock();
    private volatile long oneWayNanos;

    public void setRoundTrip(Duration roundTrip) {
        oneWayNanos = roundTrip.toNanos() / 2;
    }

    /** Lets no byte through while the action runs. */
    public void holdDuring(Runnable action) {
        Lock closed = gate.writeLock();
        closed.lock();
        try {
            action.run();
        } finally {
            closed.unlock();
        }
    }

    /** A loopback port that leads to the target. */
    int to(InetSocketAddress target) throws IOException {
        var listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        spawn(threads, () -> {
            while (true) {
                Socket near = listener.accept();
                spawn(threads, () -> join(near, target));
            }
        });
        return listener.getLocalPort();
    }

    private Void join(Socket near, InetSocketAddress target) throws IOException {
        var far = new Socket();
        try {
            far.connect(target);
        } catch (IOException refused) {
            near.close();
            return null;
        }
        spawn(threads, () -> carry(far, near));
        return carry(near, far);
    }

    private Void carry(Socket from, Socket to) throws IOException {
        ExecutorService inOrder = Executors.newSingleThreadExecutor();
        try {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[65_536];
            for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
                byte[] bytes = Arrays.copyOf(buffer, count);
                long due = System.nanoTime() + oneWayNanos;
                spawn(inOrder, () -> deliver(bytes, due, to));
            }
            return null;
        } finally {
            inOrder.execute(() -> IOUtils.closeQuietly(to));
            inOrder.shutdown();
        }
    }

    private Void deliver(byte[] bytes, long due, Socket to) throws IOException, InterruptedException {
        NANOSECONDS.sleep(due - System.nanoTime());
        Lock open = gate.readLock();
        open.lock();
        try {
            to.getOutputStream().write(bytes);
            return null;
        } finally {
            open.unlock();
        }
    }

    /** A failure is a broken connection, which its two ends notice by themselves. */
    private static void spawn(ExecutorService executor, Callable<Void> work) {
        var _ = executor.submit(work);
    }
}
