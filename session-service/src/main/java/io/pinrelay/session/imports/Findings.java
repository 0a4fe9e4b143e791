package io.pinrelay.session.imports;

import java.util.function.Consumer;

/** Where an import says what it did not simply copy, and why. */
public record Findings(Consumer<Finding> listener) {
    public enum Weight {
        /** Nothing that the legacy server would have served is lost, unless someone here has decided so. */
        NOTE,
        LOSS,
        /** A loss that may include devices' tokens. */
        LOCKOUT
    }

    public record Finding(Weight weight, String text) {}

    public void add(Weight weight, String text) {
        listener.accept(new Finding(weight, text));
    }

    public void note(String text) {
        add(Weight.NOTE, text);
    }

    /** Findings that begin by naming this. */
    public Findings about(Object subject) {
        return new Findings(finding -> add(finding.weight(), subject + ": " + finding.text()));
    }
}
