package io.pinrelay.cluster.rig;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.ReflectionSupport;

/** Runs each test method, and nothing else of its class, in a {@link Sandbox}. Skips it where there can be none. */
public final class InSandbox implements InvocationInterceptor {
    private static final int LONGEST_MINUTES = 10;

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Exception {
        invocation.skip();
        Sandbox.obstacle().ifPresent(reason -> abort(reason));
        String method = call.getExecutable().getName();
        Path output = Files.createDirectories(Cluster.LOGS).resolve(method + ".txt");
        Process test = Sandbox.java(InSandbox.class, call.getTargetClass().getName(), method)
                .redirectOutput(output.toFile())
                .start();
        try {
            boolean passed = test.waitFor(LONGEST_MINUTES, MINUTES) && test.exitValue() == 0;
            assertThat(passed).withFailMessage(Files.readString(output)).isTrue();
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
