package io.pinrelay.job;

import io.pinrelay.core.jobs.Job;
import java.util.Optional;
import java.util.Set;

/**
 * What this node's settings do with each kind of job.
 *
 * @param handedOff the kinds that go to Sidekiq
 * @param hasSmtp whether there is a server to send mail through
 */
public record Routes(Set<Job.WorkCase> handedOff, boolean hasSmtp) {
    public static final String NO_NTFY = "the account has no ntfy address";

    public boolean handsOff(Job.WorkCase kind) {
        return handedOff.contains(kind);
    }

    public boolean hasWorker(Job.WorkCase kind) {
        return !handsOff(kind) && obstacle(kind, true).isEmpty();
    }

    /** Why an account's job of this kind cannot be done, if it cannot. */
    public Optional<String> obstacle(Job.WorkCase kind, boolean hasNtfy) {
        if (handsOff(kind)) {
            return Optional.empty();
        }
        return switch (kind) {
            case MAIL -> hasSmtp ? Optional.empty() : Optional.of("no SMTP server is set up");
            case PUSH -> hasNtfy ? Optional.empty() : Optional.of(NO_NTFY);
            case WEBHOOK -> Optional.empty();
            case TWEET, SMS, WORK_NOT_SET -> Optional.of("only Sidekiq can send this, and it is not set up to");
        };
    }
}
