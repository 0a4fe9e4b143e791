package io.pinrelay.job;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.storage.Database;
import io.pinrelay.job.channel.Channels.Network;
import java.time.InstantSource;
import java.util.Set;

/**
 * What jobs are done with, in a node or in a command.
 *
 * @param handedOff the kinds that go to Sidekiq
 */
public record JobContext(
        JobSettings settings, Set<Job.WorkCase> handedOff, Database database, Network network, InstantSource clock) {
    Routes routes() {
        return new Routes(handedOff, settings.mail() != null);
    }
}
