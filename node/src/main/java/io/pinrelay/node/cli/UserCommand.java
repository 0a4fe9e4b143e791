package io.pinrelay.node.cli;

import static java.time.temporal.ChronoUnit.SECONDS;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Failures;
import io.pinrelay.node.Foundation;
import io.pinrelay.node.Passwords;
import io.pinrelay.node.Setting;
import io.pinrelay.node.Settings;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.session.user.User;
import io.pinrelay.session.user.Users;
import io.vertx.core.Future;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "user",
        description = "Manages accounts, whether or not the node is running.",
        subcommands = {UserCommand.Add.class, UserCommand.ListAll.class, UserCommand.ResetPassword.class})
final class UserCommand {
    abstract static class PasswordCommand extends BaseCommand implements Runnable {
        @Parameters(paramLabel = "EMAIL", description = "The account's address.")
        String email = "";

        @Option(
                names = "--ask-password",
                description = "Ask for the password, or read it from a pipe. Default: make one up and print it.")
        boolean ask;

        final String password() {
            return ask ? PasswordInput.read(email) : Passwords.random();
        }
    }

    @Command(name = "add", description = "Creates an account.")
    static final class Add extends PasswordCommand {
        @Option(names = "--admin", description = "Make it an administrator.")
        private boolean admin;

        @Override
        public void run() {
            String password = password();
            withUsers(settings(), users -> users.add(email, password, admin));
            out().println("Added " + email + (ask ? "" : " with the password " + password));
        }
    }

    @Command(name = "reset-password", description = "Gives an account a new password.")
    static final class ResetPassword extends PasswordCommand {
        @Override
        public void run() {
            String password = password();
            withUsers(settings(), users -> users.resetPassword(email, password));
            out().println(email + " has a new password" + (ask ? "" : ": " + password));
        }
    }

    @Command(name = "list", description = "Lists the accounts.")
    static final class ListAll extends BaseCommand implements Runnable {
        @Override
        public void run() {
            List<User> all = withUsers(settings(), Users::list);
            int width =
                    all.stream().mapToInt(user -> user.email().length()).max().orElse(0);
            String row = "%-" + Math.max(width, 5) + "s  %-5s  %-20s  %s%n";
            PrintWriter out = out();
            out.printf(row, "EMAIL", "ROLE", "CREATED", "APP");
            for (User user : all) {
                out.printf(
                        row,
                        printable(user.email()),
                        user.admin() ? "admin" : "user",
                        user.createdAt().truncatedTo(SECONDS),
                        printable(user.appName()));
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The work is brief, so a signal just waits for it.
    private static <T> T withUsers(Settings settings, Function<Users, Future<T>> work) {
        // Run from the wrong folder, a command would otherwise make a second database and seem to succeed.
        if (settings.databaseUrl() == null && Files.notExists(settings.dataDir().resolve("postgres"))) {
            throw new StartFailure("there is no database in %s: start a node there first, or set %s"
                    .formatted(settings.dataDir(), Setting.DATA_DIR.variable()));
        }
        StopSignal.intercept();
        try (Foundation foundation = new Foundation(settings)) {
            return work.apply(new Users(foundation.vertx(), foundation.database(1, Duration.ofSeconds(15))))
                    .recover(failure -> Future.failedFuture(
                            failure instanceof Refusal ? failure : Failures.of("the database failed", failure)))
                    .await();
        }
    }

    /** Whoever registers chooses these texts, and must not get to steer the operator's terminal. */
    private static String printable(String text) {
        return text.replaceAll("\\p{C}", "?");
    }
}
