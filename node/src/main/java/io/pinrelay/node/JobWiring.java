package io.pinrelay.node;

import io.pinrelay.core.jobs.Jobs;
import io.pinrelay.job.JobService;
import io.pinrelay.job.JobSettings;
import io.pinrelay.job.Routes;
import io.pinrelay.job.sidekiq.SidekiqSettings;
import io.pinrelay.node.storage.DataFolder;
import java.time.Duration;
import java.util.Set;

/** From the settings to the job service. */
final class JobWiring {
    private JobWiring() {}

    static JobSettings settings(SettingValues values) {
        return new JobSettings();
    }

    static Jobs start(Assembly node, DataFolder folder) {
        SidekiqSettings sidekiq = node.settings().sidekiq();
        return node.deploy(
                "jobs",
                2,
                new JobService(
                        new Routes(sidekiq == null ? Set.of() : sidekiq.kinds(), false),
                        node.database(2, Duration.ofSeconds(5)),
                        folder.nodeId(),
                        folder.spool("job"),
                        node.clock()));
    }
}
