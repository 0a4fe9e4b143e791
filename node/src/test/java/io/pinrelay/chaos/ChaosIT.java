package io.pinrelay.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.InSandbox;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(InSandbox.class)
class ChaosIT {
    /** A test must pass on a machine of any speed. {@code ./dev chaos} holds the nodes to their one second. */
    private static final Duration AT_RISK = Duration.ofSeconds(5);

    @Test
    void aShortFaultRunLosesNothing() throws Exception {
        try (Plant plant = new Plant("chaos")) {
            Run run = new Run(plant, new Random(1), Duration.ofMinutes(1));
            run.strike(Fault.FULL_DISK);
            run.strike(Fault.KILL);

            assertThat(run.finish(AT_RISK)).isEmpty();
        }
    }
}
