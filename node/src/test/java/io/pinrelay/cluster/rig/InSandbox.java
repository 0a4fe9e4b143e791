package io.pinrelay.cluster.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.ReflectionSupport;

/** Runs each test method, and nothing else of its class, in a {@link Sandbox}. Skips it where there can be none. */
public final class InSandbox implements InvocationInterceptor {
    private static final Duration LONGEST = Duration.ofMinutes(15);

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Exception {
        invocation.skip();
        Sandbox.obstacle().ifPresent(reason -> abort(reason));

        String method = call.getExecutable().getName();
        Path file = Files.createDirectories(Cluster.LOGS).resolve(method + ".txt");
        Process test = Sandbox.java(InSandbox.class, call.getTargetClass().getName(), method)
                .redirectOutput(file.toFile())
                .start();
        try {
            assertThat(test.waitFor(LONGEST) && test.exitValue() == 0)
                    .as("%s", Files.readString(file))
                    .isTrue();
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
            method.invoke(ReflectionSupport.newInstance(type));
        } catch (InvocationTargetException e) {
            e.getCause().printStackTrace(System.out);
            System.exit(1);
        }
        System.exit(0);
    }
}
