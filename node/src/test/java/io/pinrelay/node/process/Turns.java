package io.pinrelay.node.process;

import java.lang.reflect.Method;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/**
 * Of the tests that run side by side, one at a time may work, and the others only wait. So a lease that has to run out
 * costs the suite no time, and no two start-ups compete for the processors.
 */
public final class Turns implements BeforeEachCallback, AfterEachCallback, InvocationInterceptor {
    private static final ReentrantLock TURN = new ReentrantLock(true);

    /** Only one test that has not begun queues for the turn, so one that has given way is soon back. */
    private static final ReentrantLock ENTRANCE = new ReentrantLock(true);

    private static final ScopedValue<Consumer<Runnable>> KEEPER = ScopedValue.newInstance();

    /** Lets another test work meanwhile. The wait must need little CPU, and pass on a machine that is busy. */
    public static void giveWayDuring(Runnable wait) {
        if (TURN.isHeldByCurrentThread()) {
            TURN.unlock();
            try {
                wait.run();
            } finally {
                TURN.lock();
            }
        } else {
            KEEPER.orElse(Runnable::run).accept(wait);
        }
    }

    /** For a test whose turn is kept in another process. The keeper gives it up while it runs a wait. */
    public static ScopedValue.Carrier keptBy(Consumer<Runnable> keeper) {
        return ScopedValue.where(KEEPER, keeper);
    }

    @Override
    public void interceptBeforeAllMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        begin();
        try {
            invocation.proceed();
        } finally {
            TURN.unlock();
        }
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        begin();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        TURN.unlock();
    }

    private static void begin() {
        ENTRANCE.lock();
        try {
            TURN.lock();
        } finally {
            ENTRANCE.unlock();
        }
    }
}
