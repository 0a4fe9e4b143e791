package io.pinrelay.node;

import io.pinrelay.core.jobs.Answers;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.Jobs;
import io.pinrelay.job.JobSettings;
import io.pinrelay.node.storage.DataFolder;
import io.vertx.core.Future;
import io.vertx.sqlclient.SqlClient;
import java.util.List;

/** From the settings to the job service. */
final class JobWiring {
    private JobWiring() {}

    static JobSettings settings(SettingValues values) {
        return new JobSettings();
    }

    static Jobs start(Assembly node, DataFolder folder) {
        return new Jobs() {
            @Override
            public Future<Receipt> submit(Job job) {
                return Future.failedFuture("not built");
            }

            @Override
            public Future<Void> submit(SqlClient transaction, List<Job> jobs) {
                return Future.succeededFuture();
            }

            @Override
            public void decline(Job job, String reason) {}

            @Override
            public void onAnswer(Answers answers) {}
        };
    }
}
