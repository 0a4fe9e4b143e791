package io.pinrelay.node.cli;

import static java.time.temporal.ChronoUnit.SECONDS;

import io.pinrelay.core.account.User;
import io.pinrelay.core.storage.Database;
import io.pinrelay.node.Passwords;
import io.pinrelay.session.user.AuditTable;
import io.pinrelay.session.user.UserList;
import io.pinrelay.session.user.UserName;
import io.pinrelay.session.user.Users;
import io.vertx.core.Future;
import java.time.InstantSource;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "user",
        description = "Manages accounts, whether or not the node is running.",
        subcommands = {
            UserCommand.Add.class,
            UserCommand.ListAll.class,
            UserCommand.ResetPassword.class,
            UserCommand.Disable.class,
            UserCommand.Enable.class
        })
final class UserCommand {
    abstract static class ChangeCommand extends DatabaseCommand {
        @Parameters(paramLabel = "EMAIL", description = "The account's address.")
        String email = "";

        final Future<Void> audit(Database database, String action) {
            return new AuditTable(database, InstantSource.system())
                    .add("command line", null, action, new UserName(email).email());
        }
    }

    abstract static class PasswordCommand extends ChangeCommand {
        @Option(
                names = "--ask-password",
                description = "Ask for the password, or read it from a pipe. Default: make one up and print it.")
        boolean ask;

        final String password() {
            return ask ? PasswordInput.read(email) : Passwords.random();
        }
    }

    abstract static class SwitchCommand extends ChangeCommand {
        @Mixin
        private final AccountOptions account = new AccountOptions();

        final void setDisabled(boolean disabled) {
            withDatabase((vertx, database) -> account.find(vertx, database, email)
                    .compose(found -> new Users(vertx, database).change(found.account(), null, disabled))
                    .compose(changed -> audit(database, disabled ? "user.disable" : "user.enable")));
            out().println(email + (disabled ? " is disabled" : " is enabled"));
        }
    }

    @Command(name = "add", description = "Creates an account.")
    static final class Add extends PasswordCommand {
        @Option(names = "--admin", description = "Make it an administrator.")
        private boolean admin;

        @Override
        public void run() {
            String password = password();
            withDatabase((vertx, database) -> new Users(vertx, database)
                    .add(email, password, admin)
                    .compose(added -> audit(database, admin ? "admin.add" : "user.add")));
            out().println("Added " + email + (ask ? "" : " with the password " + password));
        }
    }

    @Command(
            name = "reset-password",
            description = "Gives an account a new password, and ends its logins and API keys.")
    static final class ResetPassword extends PasswordCommand {
        @Override
        public void run() {
            String password = password();
            withDatabase((vertx, database) -> new Users(vertx, database)
                    .resetPassword(email, password)
                    .compose(reset -> audit(database, "password.set")));
            out().println(email + " has a new password" + (ask ? "" : ": " + password));
        }
    }

    @Command(name = "disable", description = "Stops an account's logins, devices and timers. Its data stays.")
    static final class Disable extends SwitchCommand {
        @Override
        public void run() {
            setDisabled(true);
        }
    }

    @Command(name = "enable", description = "Lets a disabled account work again.")
    static final class Enable extends SwitchCommand {
        @Override
        public void run() {
            setDisabled(false);
        }
    }

    @Command(name = "list", description = "Lists the accounts.")
    static final class ListAll extends DatabaseCommand {
        @Override
        public void run() {
            Table table = new Table("EMAIL", "ROLE", "CREATED", "APP");
            List<User> users =
                    withDatabase((vertx, database) -> new UserList(database).page("", "", "", Integer.MAX_VALUE));
            users.forEach(
                    user -> table.add(user.email(), role(user), user.created().truncatedTo(SECONDS), user.app()));
            table.print(out());
        }

        private static String role(User user) {
            String role = user.admin() ? "admin" : "user";
            if (user.disabled()) {
                return role + " (disabled)";
            }
            return user.invited() ? role + " (invited)" : role;
        }
    }
}
