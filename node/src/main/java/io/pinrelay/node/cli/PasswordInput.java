package io.pinrelay.node.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Failures;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;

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
            try {
                password = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
            } catch (IOException e) {
                throw Failures.of("cannot read the password", e);
            }
        }
        if (password == null || password.isEmpty()) {
            throw new StartFailure("no password for " + email + " was given on standard input");
        }
        return password;
    }
}
