package io.pinrelay.job.intake;

import static io.pinrelay.job.Samples.push;
import static io.pinrelay.job.Samples.webhook;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.jobs.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HoldoverTest {
    private static final String LARGE = "x".repeat((128 << 10) - 100);

    @TempDir
    Path folder;

    @Test
    void anAccountsShareIsBoundedAcrossARestartAndComesFreeAgain() {
        List<Job> jobs = IntStream.range(0, 20).mapToObj(n -> push(1, LARGE)).toList();
        try (Holdover holdover = new Holdover(folder.resolve("job"))) {
            assertThat(holdover.add(jobs).indexOf(false)).isEqualTo(16);
        }
        try (Holdover holdover = new Holdover(folder.resolve("job"))) {
            assertThat(holdover.add(List.of(push(1, LARGE), push(2, LARGE)))).containsExactly(false, true);
            Holdover.Page page = holdover.oldest(2, Holdover.BYTES);
            assertThat(holdover.oldest(500, 300 << 10).jobs()).isEqualTo(jobs.subList(0, 3));
            assertThat(page.jobs()).isEqualTo(jobs.subList(0, 2));
            holdover.remove(page);
            assertThat(holdover.add(List.of(push(1, LARGE)))).containsExactly(true);
        }
    }

    @Test
    void webhooksLeaveHalfForAlarms() {
        try (Holdover holdover = new Holdover(folder.resolve("job"))) {
            assertThat(holdover.add(IntStream.range(0, 150)
                                    .mapToObj(n -> webhook(n, 1, LARGE))
                                    .toList())
                            .indexOf(false))
                    .isEqualTo(128);
            assertThat(holdover.add(IntStream.range(0, 150)
                                    .mapToObj(n -> push(n, LARGE))
                                    .toList())
                            .indexOf(false))
                    .isEqualTo(128);
        }
    }
}
