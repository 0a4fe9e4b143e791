package io.pinrelay.cluster.rig;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import io.pinrelay.node.process.Turns;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.ReflectionSupport;

/** Runs each test method, and nothing else of its class, in a {@link Sandbox}. Skips it where there can be none. */
public final class InSandbox implements InvocationInterceptor {
    private static final int LONGEST_MINUTES = 15;

    /** The sandbox prints these around a wait, and goes on when it reads a line. */
    private static final String GIVES_WAY = "The test gives way.";

    private static final String IS_BACK = "The test wants its turn back.";

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Exception {
        invocation.skip();
        Sandbox.obstacle().ifPresent(reason -> abort(reason));

        String method = call.getExecutable().getName();
        Path file = Files.createDirectories(Cluster.LOGS).resolve(method + ".txt");
        Process test = Sandbox.java(InSandbox.class, call.getTargetClass().getName(), method)
                .start();
        CompletableFuture.delayedExecutor(LONGEST_MINUTES, MINUTES).execute(test.toHandle()::destroyForcibly);
        try (var log = new PrintStream(file.toFile())) {
            Iterator<String> lines = test.inputReader().lines().iterator();
            var answers = new PrintStream(test.getOutputStream(), true);
            while (copyUntil(GIVES_WAY, lines, log)) {
                Turns.giveWayDuring(() -> copyUntil(IS_BACK, lines, log));
                answers.println();
            }
            assertThat(test.waitFor()).as("%s", Files.readString(file)).isZero();
        } finally {
            test.destroyForcibly();
        }
    }

    /** Takes the names of a class and of its method. */
    public static void main(String[] names) throws ReflectiveOperationException {
        Class<?> type = Class.forName(names[0]);
        Method method = type.getDeclaredMethod(names[1]);
        method.setAccessible(true);
        try {
            Turns.keptBy(InSandbox::giveWayDuring).call(() -> method.invoke(ReflectionSupport.newInstance(type)));
        } catch (InvocationTargetException e) {
            e.getCause().printStackTrace(System.out);
            System.exit(1);
        }
        System.exit(0);
    }

    /** False if the output ends first. */
    private static boolean copyUntil(String sign, Iterator<String> lines, PrintStream log) {
        while (lines.hasNext()) {
            String line = lines.next();
            log.println(line);
            if (line.endsWith(sign)) {
                return true;
            }
        }
        return false;
    }

    private static void giveWayDuring(Runnable wait) {
        System.out.println(GIVES_WAY);
        wait.run();
        System.out.println(IS_BACK);
        try {
            assertThat(System.in.read()).as("the answer").isEqualTo('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
