package io.pinrelay.session.store;

import static org.assertj.core.api.Assertions.assertThatNoException;

import org.junit.jupiter.api.Test;

class RehearsalTest {
    /** A start goes on if the rehearsal fails, so only this would notice that the made-up account had become invalid. */
    @Test
    void playsToTheEnd() {
        assertThatNoException().isThrownBy(Rehearsal::play);
    }
}
