package io.pinrelay.job.intake;

import static io.pinrelay.job.Samples.NOON;
import static io.pinrelay.job.Samples.push;
import static io.pinrelay.job.Samples.webhook;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.Jobs.Receipt;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(VertxExtension.class)
class IntakeTest {
    private static final String LARGE = "x".repeat((128 << 10) - 100);

    @Test
    void webhooksLeaveRoomForAlarmsWhileAWriteHangs(Vertx vertx, @TempDir Path folder) {
        Promise<List<Receipt>> hanging = Promise.promise();
        Declines declines = new Declines((statement, arguments) -> Future.failedFuture("unused"), () -> NOON);
        Intake intake =
                new Intake(vertx.getOrCreateContext(), folder.resolve("job"), jobs -> hanging.future(), declines);
        assertThat(waits(intake, push(1, "under way"))).isTrue();

        assertThat(IntStream.range(0, 200)
                        .filter(n -> waits(intake, webhook(1, 1, LARGE)))
                        .count())
                .isEqualTo(40);
        assertThat(IntStream.range(2, 200)
                        .filter(n -> waits(intake, webhook(n, 1, LARGE)))
                        .count())
                .isEqualTo(24);
        assertThat(waits(intake, push(1, LARGE))).isTrue();
        assertThat(waits(intake, push(2, LARGE))).isTrue();
    }

    private static boolean waits(Intake intake, Job job) {
        Promise<Receipt> receipt = Promise.promise();
        intake.submit(job, receipt);
        return !receipt.future().failed();
    }
}
