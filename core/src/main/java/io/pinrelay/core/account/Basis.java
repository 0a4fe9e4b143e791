package io.pinrelay.core.account;

import io.pinrelay.protocol.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The dashboard that an edit is meant for.
 *
 * @param versions the edit is refused unless the dashboard is at one of these. Null if any will do
 */
public record Basis(int dashboard, @Nullable List<String> versions) {
    /** Nodes know that refusal by these words, so they stay. */
    private static final String OUTDATED = "the dashboard has been edited since you read it; read it again";

    public static Basis any(int dashboard) {
        return new Basis(dashboard, null);
    }

    public static Refusal outdated() {
        return Refusal.taken(OUTDATED);
    }

    public static boolean isOutdated(Throwable failure) {
        return failure instanceof Refusal && OUTDATED.equals(failure.getMessage());
    }
}
