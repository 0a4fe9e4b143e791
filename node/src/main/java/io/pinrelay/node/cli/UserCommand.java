package io.pinrelay.node.cli;

import static java.time.temporal.ChronoUnit.SECONDS;

import io.pinrelay.node.Passwords;
import io.pinrelay.session.user.User;
import io.pinrelay.session.user.Users;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "user",
        description = "Manages accounts, whether or not the node is running.",
        subcommands = {UserCommand.Add.class, UserCommand.ListAll.class, UserCommand.ResetPassword.class})
final class UserCommand {
    abstract static class PasswordCommand extends DatabaseCommand {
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
            withDatabase((vertx, database) -> new Users(vertx, database).add(email, password, admin));
            out().println("Added " + email + (ask ? "" : " with the password " + password));
        }
    }

    @Command(name = "reset-password", description = "Gives an account a new password.")
    static final class ResetPassword extends PasswordCommand {
        @Override
        public void run() {
            String password = password();
            withDatabase((vertx, database) -> new Users(vertx, database).resetPassword(email, password));
            out().println(email + " has a new password" + (ask ? "" : ": " + password));
        }
    }

    @Command(name = "list", description = "Lists the accounts.")
    static final class ListAll extends DatabaseCommand {
        @Override
        public void run() {
            Table table = new Table("EMAIL", "ROLE", "CREATED", "APP");
            List<User> users = withDatabase((vertx, database) -> new Users(vertx, database).list());
            for (User user : users) {
                table.add(
                        user.email(),
                        user.admin() ? "admin" : "user",
                        user.createdAt().truncatedTo(SECONDS),
                        user.appName());
            }
            table.print(out());
        }
    }
}
