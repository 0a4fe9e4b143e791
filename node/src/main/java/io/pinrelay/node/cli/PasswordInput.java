package io.pinrelay.node.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Failures;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.ProcessBuilder.Redirect;
import org.jspecify.annotations.Nullable;

/** Takes a password without putting it on a command line, where other users could see it. */
final class PasswordInput {
    private PasswordInput() {}

    /** Asks at a terminal; otherwise reads one line of standard input. */
    @SuppressWarnings("SystemConsoleNull") // The launcher selects the console that is null without a terminal.
    static String read(String email) {
        Console console = System.console();
        String password;
        if (console != null) {
            char[] typed = console.readPassword("Password for %s: ", email);
            password = typed == null ? null : new String(typed);
        } else {
            password = stty("-echo") ? askOnStandardError(email) : readLine();
        }
        if (password == null || password.isEmpty()) {
            throw new StartFailure("no password for " + email + " was given on standard input");
        }
        return password;
    }

    /** Java has no console once the output is redirected, as in {@code TOKEN=$(pinrelay device add)}. */
    private static @Nullable String askOnStandardError(String email) {
        // For Ctrl-C at the question.
        Thread restore = new Thread(() -> stty("echo"));
        Runtime.getRuntime().addShutdownHook(restore);
        System.err.print("Password for " + email + ": ");
        String typed = readLine();
        System.err.println();
        stty("echo");
        Runtime.getRuntime().removeShutdownHook(restore);
        return typed;
    }

    /** Tells whether standard input is a terminal, which now has this mode. */
    private static boolean stty(String mode) {
        try {
            Process stty = new ProcessBuilder("stty", mode)
                    .redirectInput(Redirect.INHERIT)
                    .redirectError(Redirect.DISCARD)
                    .start();
            return stty.onExit().join().exitValue() == 0;
        } catch (IOException e) {
            return false;
        }
    }

    private static @Nullable String readLine() {
        try {
            return new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
        } catch (IOException e) {
            throw Failures.of("cannot read the password", e);
        }
    }
}
