package io.pinrelay.admin.cluster;

import static io.pinrelay.core.jobs.JobQueues.nameOf;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.admin.api.ApiRequest;
import io.pinrelay.admin.api.Operations;
import io.pinrelay.admin.api.Routes;
import io.pinrelay.core.account.User;
import io.pinrelay.core.account.UserDirectory;
import io.pinrelay.core.jobs.Job.WorkCase;
import io.pinrelay.core.jobs.JobQueues;
import io.pinrelay.core.jobs.JobQueues.DeadJob;
import io.pinrelay.core.jobs.JobQueues.Queue;
import io.pinrelay.protocol.Refusal;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The outbox and the dead list of all accounts. */
public record JobRoutes(JobQueues queues, UserDirectory users) implements Routes {
    record QueueView(
            String kind,
            long due,
            long later,
            long held,
            long dead,
            @Nullable Instant oldest) {}

    record DeadView(Instant time, String id, @Nullable String email, String kind, String summary, String reason) {}

    @Override
    public List<String> parts() {
        return List.of("jobs.yaml");
    }

    @Override
    public void register(Operations on) {
        on.json(
                "listQueues",
                request -> queues.list()
                        .map(all -> all.stream().map(JobRoutes::view).toList()));
        on.json("listDeadJobs", this::dead);
        on.json("retryDeadJobs", this::retry);
    }

    private Future<List<DeadView>> dead(ApiRequest request) {
        return owner(request.parameter("email"), request.text("app"))
                .compose(owner -> queues.dead(
                        owner.map(User::account).orElse(null),
                        kind(request.parameter("kind")),
                        request.integer("limit")))
                .compose(jobs -> emailsOf(jobs)
                        .map(emails -> jobs.stream()
                                .map(job -> new DeadView(
                                        job.at(),
                                        job.id(),
                                        emails.get(job.account()),
                                        nameOf(job.kind()),
                                        job.summary(),
                                        job.reason()))
                                .toList()));
    }

    private Future<Map<String, Long>> retry(ApiRequest request) {
        JsonNode which = request.body();
        // There is no way to say all, since old webhook calls should never be made by accident.
        if (!which.has("ids") && !which.has("kind")) {
            throw Refusal.illegal("name the jobs' ids, or a kind");
        }
        List<String> ids = which.path("ids").valueStream().map(JsonNode::asText).toList();
        return owner(which.path("email"), which.path("app").asText())
                .compose(owner -> queues.retry(ids, owner.map(User::account).orElse(null), kind(which.path("kind")))
                        .compose(count -> request.audit("jobs.retry", describe(count, which, owner))
                                .map(Map.of("queued", count))));
    }

    private Future<Optional<User>> owner(JsonNode email, String app) {
        return email.isMissingNode()
                ? Future.succeededFuture(Optional.empty())
                : users.find(email.asText(), app).map(Optional::of);
    }

    /** One at a time, so that a long list does not take the whole pool. An account that is just gone is left out. */
    private Future<Map<Long, String>> emailsOf(List<DeadJob> jobs) {
        Future<Map<Long, String>> found = Future.succeededFuture(new HashMap<>());
        for (long account : jobs.stream().map(DeadJob::account).distinct().toList()) {
            found = found.compose(emails -> users.find(account)
                    .onSuccess(user -> emails.put(account, user.email()))
                    .transform(user -> user.failed() && !(user.cause() instanceof Refusal)
                            ? Future.failedFuture(user.cause())
                            : Future.succeededFuture(emails)));
        }
        return found;
    }

    private static String describe(long count, JsonNode which, Optional<User> owner) {
        return count + " of kind " + which.path("kind").asText("any")
                + owner.map(user -> " of " + user.label()).orElse("")
                + (which.has("ids") ? ", by id" : "");
    }

    private static @Nullable WorkCase kind(JsonNode name) {
        return name.isMissingNode() ? null : WorkCase.valueOf(name.asText().toUpperCase(Locale.ROOT));
    }

    private static QueueView view(Queue queue) {
        return new QueueView(
                nameOf(queue.kind()), queue.due(), queue.later(), queue.held(), queue.dead(), queue.oldest());
    }
}
