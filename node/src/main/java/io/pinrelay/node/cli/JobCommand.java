package io.pinrelay.node.cli;

import static java.time.temporal.ChronoUnit.SECONDS;
import static java.util.stream.Collectors.toMap;

import io.pinrelay.core.StartFailure;
import io.pinrelay.core.jobs.Job.WorkCase;
import io.pinrelay.core.jobs.JobQueues;
import io.pinrelay.core.storage.Database;
import io.pinrelay.job.store.DeadList;
import io.pinrelay.job.store.Queues;
import io.pinrelay.session.user.Credential;
import io.pinrelay.session.user.Users;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "job",
        description = "Shows the outbox and the dead list, whether or not the node is running.",
        subcommands = {JobCommand.ListQueues.class, JobCommand.Dead.class, JobCommand.Retry.class})
final class JobCommand {
    static String name(WorkCase kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    private static Queues queues(Database database) {
        return new Queues(database, InstantSource.system());
    }

    @Command(name = "queues", description = "Counts the jobs of each kind.")
    static final class ListQueues extends DatabaseCommand {
        @Override
        public void run() {
            Table table = new Table("KIND", "DUE", "LATER", "HELD", "DEAD", "OLDEST");
            for (JobQueues.Queue queue :
                    withDatabase((vertx, database) -> queues(database).list())) {
                Instant oldest = queue.oldest();
                table.add(
                        name(queue.kind()),
                        queue.due(),
                        queue.later(),
                        queue.held(),
                        queue.dead(),
                        oldest == null ? "-" : oldest.truncatedTo(SECONDS));
            }
            table.print(out());
        }
    }

    abstract static class DeadListCommand extends DatabaseCommand {
        @Parameters(paramLabel = "ID", description = "Only these jobs.")
        List<String> ids = new ArrayList<>();

        @Option(names = "--kind", paramLabel = "KIND", description = "Only mail, push, webhook, tweet or sms.")
        @Nullable
        String kind;

        @Option(names = "--account", paramLabel = "EMAIL", description = "Only this account's.")
        private @Nullable String email;

        @Mixin
        private AccountOptions accounts = new AccountOptions();

        final Future<DeadList.Filter> filter(Vertx vertx, Database database) {
            WorkCase only = kind == null ? null : parse(kind);
            return email == null
                    ? Future.succeededFuture(new DeadList.Filter(ids, null, only))
                    : accounts.find(vertx, database, email)
                            .map(owner -> new DeadList.Filter(ids, owner.account(), only));
        }

        private static WorkCase parse(String kind) {
            if (!kind.matches("(?i)mail|push|webhook|tweet|sms")) {
                throw new StartFailure("--kind is mail, push, webhook, tweet or sms");
            }
            return WorkCase.valueOf(kind.toUpperCase(Locale.ROOT));
        }
    }

    @Command(name = "dead", description = "Lists the jobs that were given up on, newest first.")
    static final class Dead extends DeadListCommand {
        @Option(names = "--limit", paramLabel = "N", description = "The most jobs to list. Default: 50.")
        private int limit = 50;

        @Override
        public void run() {
            withDatabase((vertx, database) -> filter(vertx, database)
                            .compose(filter -> queues(database).dead(filter, Math.max(0, limit)))
                            .compose(dead -> new Users(vertx, database)
                                    .credentials(dead.stream()
                                            .map(DeadList.Entry::account)
                                            .toList())
                                    .map(owners -> table(dead, owners))))
                    .print(out());
        }

        private static Table table(List<DeadList.Entry> dead, List<Credential> owners) {
            Map<Long, String> emails = owners.stream()
                    .collect(toMap(Credential::account, owner -> owner.name().email()));
            Table table = new Table("TIME", "ID", "ACCOUNT", "KIND", "WHAT", "REASON");
            for (DeadList.Entry job : dead) {
                table.add(
                        job.at().truncatedTo(SECONDS),
                        job.id(),
                        emails.getOrDefault(job.account(), "-"),
                        name(job.kind()),
                        job.summary(),
                        job.reason());
            }
            return table;
        }
    }

    @Command(name = "retry", description = "Queues dead jobs again: those named, or all of a kind.")
    static final class Retry extends DeadListCommand {
        @Override
        public void run() {
            // There is no way to say all, since old webhook calls should never be made by accident.
            if (ids.isEmpty() && kind == null) {
                throw new StartFailure("name the jobs' ids, or a --kind");
            }
            long count = withDatabase((vertx, database) ->
                    filter(vertx, database).compose(filter -> queues(database).retry(filter)));
            out().println("Queued " + count + (count == 1 ? " job" : " jobs") + " again");
            long missing = ids.stream().distinct().count() - count;
            if (missing > 0) {
                throw new StartFailure("the dead list does not have " + missing + " of the jobs named");
            }
        }
    }
}
