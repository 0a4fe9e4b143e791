package io.pinrelay.node.cli;

import static java.time.temporal.ChronoUnit.SECONDS;

import io.pinrelay.core.StartFailure;
import io.pinrelay.job.Notifications;
import io.pinrelay.job.Notifications.TestResult;
import io.pinrelay.job.store.DeliveryLog;
import io.pinrelay.job.store.NtfyAddress;
import io.pinrelay.job.store.Outcome;
import io.pinrelay.node.JobWiring;
import io.pinrelay.session.user.Credential;
import io.vertx.core.Future;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.BiFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "notify",
        description = "Manages an account's notifications, whether or not the node is running.",
        subcommands = {
            NotifyCommand.Set.class,
            NotifyCommand.Show.class,
            NotifyCommand.Remove.class,
            NotifyCommand.Test.class,
            NotifyCommand.Log.class
        })
final class NotifyCommand {
    abstract static class AccountCommand extends DatabaseCommand {
        @Parameters(index = "0", paramLabel = "EMAIL", description = "The account's address.")
        String email = "";

        @Mixin
        private AccountOptions accounts = new AccountOptions();

        final <T> T withAccount(BiFunction<Notifications, Credential, Future<T>> work) {
            return withDatabase((vertx, database) -> accounts.find(vertx, database, email)
                    .compose(owner -> work.apply(
                            new Notifications(
                                    vertx, JobWiring.context(settings(), vertx, database, InstantSource.system())),
                            owner)));
        }

        final void print(Optional<NtfyAddress> address) {
            out().println(address.map(ntfy -> "Pushes for %s go to %s%s"
                            .formatted(email, ntfy.topic(), ntfy.token() == null ? "" : " with an access token"))
                    .orElse(email + " has no ntfy address"));
        }
    }

    @Command(name = "set", description = "Sets the ntfy topic that the account's pushes go to.")
    static final class Set extends AccountCommand {
        @Parameters(index = "1", paramLabel = "URL", description = "Such as https://ntfy.example.com/my-topic.")
        private String url = "";

        @Option(names = "--ask-token", description = "Ask for the topic's access token, or read it from a pipe.")
        private boolean askToken;

        @Override
        public void run() {
            String token = askToken ? PasswordInput.read("the topic (its access token)") : null;
            print(Optional.of(
                    withAccount((notifications, owner) -> notifications.setNtfy(owner.account(), url, token))));
        }
    }

    @Command(name = "show", description = "Shows the account's ntfy topic.")
    static final class Show extends AccountCommand {
        @Override
        public void run() {
            print(withAccount((notifications, owner) -> notifications.ntfy(owner.account())));
        }
    }

    @Command(name = "remove", description = "Removes the account's ntfy topic.")
    static final class Remove extends AccountCommand {
        @Override
        public void run() {
            withAccount((notifications, owner) -> notifications.removeNtfy(owner.account()));
            print(Optional.empty());
        }
    }

    @Command(name = "test", description = "Sends a push with this command's settings, and says how it went.")
    static final class Test extends AccountCommand {
        @Option(names = "--mail", description = "Send a mail to the account's address instead.")
        private boolean mail;

        @Override
        public void run() {
            TestResult result = withAccount((notifications, owner) -> mail
                    ? notifications.testMail(owner.account(), owner.name().email())
                    : notifications.testPush(owner.account(), owner.name().email()));
            String detail = result.detail().replaceAll("\\p{C}", "?");
            if (result.outcome() != Outcome.SENT && result.outcome() != Outcome.HANDED_OFF) {
                throw new StartFailure("the test was not sent: " + detail);
            }
            out().println("The test was " + result.outcome() + ": " + detail);
        }
    }

    @Command(name = "log", description = "Prints what was sent, or why not, newest first.")
    static final class Log extends AccountCommand {
        @Option(names = "--limit", paramLabel = "N", description = "The most entries to print. Default: 50.")
        private int limit = 50;

        @Override
        public void run() {
            Table table = new Table("TIME", "ID", "KIND", "OUTCOME", "WHAT", "DETAIL");
            for (DeliveryLog.Entry entry :
                    withAccount((notifications, owner) -> notifications.log(owner.account(), Math.max(0, limit)))) {
                table.add(
                        entry.at().truncatedTo(SECONDS),
                        entry.id(),
                        JobCommand.name(entry.kind()),
                        entry.outcome() + (entry.times() > 1 ? " (" + entry.times() + " times)" : ""),
                        entry.summary(),
                        entry.detail());
            }
            table.print(out());
        }
    }
}
