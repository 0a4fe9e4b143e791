package io.pinrelay.routing.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.routing.NodeIdentity;
import io.pinrelay.routing.rules.View.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ViewTest {
    private static final UUID SELF = UUID.randomUUID();
    private static final UUID HOME = UUID.randomUUID();

    private final View view = new View(SELF, 0, List.of(renewed(SELF, 0), renewed(HOME, 0)));

    @BeforeEach
    void missTheHome() {
        view.see(1_000, Set.of(SELF, HOME));
        view.see(1_200, Set.of(SELF));
    }

    @Test
    void aHomeThatRenewedJustBeforeItWasMissedMayBeDead() {
        view.read(2_000, List.of(renewed(SELF, 0), renewed(HOME, 900)));

        assertThat(view.judge(2_000, HOME, 1)).isEqualTo(Verdict.WAIT);
    }

    @Test
    void aHomeThatHasRenewedSinceLives() {
        view.read(2_000, List.of(renewed(SELF, 0), renewed(HOME, 700)));

        assertThat(view.judge(2_000, HOME, 1)).isEqualTo(Verdict.GO);
    }

    private static NodeRecord renewed(UUID id, long millisAgo) {
        var identity = new NodeIdentity(id, id.toString(), "eu", null, 1, null, 0, 0);
        Set<UUID> both = Set.of(SELF, HOME);
        return new NodeRecord(
                identity,
                NodeState.UP,
                new Lease(id, 1, 1),
                Instant.EPOCH,
                Lease.MILLIS - millisAgo,
                true,
                both,
                both,
                0);
    }
}
