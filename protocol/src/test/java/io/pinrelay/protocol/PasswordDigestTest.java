package io.pinrelay.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Example;

class PasswordDigestTest {
    private static final String ALICE = "Mcqrxp8O2v11lXenhcTgGgjVS5X3SysJjk+sRi6f+Tc=";

    @Example
    void itIsWhatTheAppsSend() {
        assertThat(PasswordDigest.of("alice@example.com", "alice-pass-1")).isEqualTo(ALICE);
    }

    @Example
    void caseCountsInThePasswordAlone() {
        assertThat(PasswordDigest.of("ALICE@Example.com", "alice-pass-1")).isEqualTo(ALICE);
        assertThat(PasswordDigest.of("alice@example.com", "Alice-pass-1")).isNotEqualTo(ALICE);
    }
}
