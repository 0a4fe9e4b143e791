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
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "user", description = "Manages accounts, whether or not the node is running.")
final class UserCommand extends BaseCommand {
    private static final String ASK = "--ask-password";
    private static final String ASK_MEANING = "Ask for the password, or read it from a pipe. Default: make one up.";

    @Command(name = "add", description = "Creates an account.")
    void add(
            @Parameters(paramLabel = "EMAIL") String email,
            @Option(names = "--admin", description = "Make it an administrator.") boolean admin,
            @Option(names = ASK, description = ASK_MEANING) boolean ask) {
        String password = ask ? PasswordInput.read(email) : Passwords.random();
        withUsers(users -> users.add(email, password, admin));
        out().println("Added " + email + (ask ? "" : " with the password " + password));
    }

    @Command(name = "list", description = "Lists the accounts.")
    void list() {
        List<User> all = withUsers(Users::list);
        int width = all.stream().mapToInt(user -> user.email().length()).max().orElse(0);
        String row = "%-" + Math.max(width, 5) + "s  %-5s  %-20s  %s%n";
        out().printf(row, "EMAIL", "ROLE", "CREATED", "APP");
        for (User user : all) {
            out().printf(
                            row,
                            printable(user.email()),
                            user.admin() ? "admin" : "user",
                            user.createdAt().truncatedTo(SECONDS),
                            printable(user.appName()));
        }
    }

    @Command(name = "reset-password", description = "Gives an account a new password.")
    void resetPassword(
            @Parameters(paramLabel = "EMAIL") String email,
            @Option(names = ASK, description = ASK_MEANING) boolean ask) {
        String password = ask ? PasswordInput.read(email) : Passwords.random();
        withUsers(users -> users.resetPassword(email, password));
        out().println(email + " has a new password" + (ask ? "" : ": " + password));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The work is brief, so a signal just waits for it.
    private <T> T withUsers(Function<Users, Future<T>> work) {
        Settings settings = settings();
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
