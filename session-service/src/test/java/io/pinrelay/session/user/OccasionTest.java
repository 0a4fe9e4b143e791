package io.pinrelay.session.user;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OccasionTest {
    private static final String CODE = Secret.CODE.make();

    @ParameterizedTest
    @ValueSource(strings = {"https://relay.example.com", "https://192.168.1.20:9443", "https://localhost.example.com"})
    void aMailLinksToTheServer(String site) {
        assertThat(mailFrom(site)).contains(site + "/#/password/" + CODE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"http://localhost:8080", "https://LOCALHOST", "http://127.0.0.1:8080", "https://[::1]:9443"})
    void butNeverToItsReadersOwnMachine(String site) {
        assertThat(mailFrom(site)).contains("/#/password of your server", CODE).doesNotContain(site);
    }

    private static String mailFrom(String site) {
        var invited = new Credential(1, new UserName("ada@example.com"), "", false, Instant.EPOCH);
        return Occasion.INVITATION
                .mail(invited, CODE, site + "/#/password/" + CODE, 0)
                .getMail()
                .getBody();
    }
}
