package io.pinrelay.session.calls;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.session.live.Ending;
import io.pinrelay.session.store.Visit;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AdviceTest {
    /** Those left out never end a visit that can still be listed. */
    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"DELETED", "LOGGED_OUT", "NOT_LOGGED_IN"})
    void everyEndOfAVisitHasAdvice(Ending why) {
        Visit visit = Visit.newBuilder()
                .setReason(why.name().toLowerCase(Locale.ROOT))
                .build();

        assertThat(Advice.on(visit)).isNotBlank();
    }
}
