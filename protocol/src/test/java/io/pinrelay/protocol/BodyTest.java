package io.pinrelay.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

class BodyTest {
    private static final String SEED = "0";
    private static final List<Consumer<Body>> READS =
            List.of(Body::skip, Body::text, Body::number, Body::numberBeforeDash, Body::pin);

    @Property(seed = SEED)
    void fieldsAreWhatZeroBytesSeparate(
            @ForAll @StringLength(min = 1, max = 12) @Chars({'a', 'é', '-', '\0'}) String text) {
        Body body = Body.of(text);
        List<String> fields = new ArrayList<>();

        while (body.hasField()) {
            fields.add(body.text());
        }

        assertThat(fields).containsExactly(text.split("\0", -1));
        assertThatThrownBy(body::text).isInstanceOf(Refusal.class);
    }

    @Property(seed = SEED)
    void numbersReadBack(@ForAll @IntRange(min = -Integer.MAX_VALUE) int first, @ForAll @IntRange int second) {
        Body body = body(first + "-" + second + "·" + first);

        assertThat(body.numberBeforeDash()).isEqualTo(first);
        assertThat(body.followsDash()).isTrue();
        assertThat(body.number()).isEqualTo(second);
        assertThat(body.followsDash()).isFalse();
        assertThat(body.numberBeforeDash()).isEqualTo(first);
        assertThat(body.followsDash()).isFalse();
        assertThat(body.hasField()).isFalse();
    }

    @Example
    void aPeekLeavesTheNumberUnread() {
        for (String text : List.of("12", "12-3", "12·vw")) {
            Body body = body(text);
            assertThat(body.peekNumberBeforeDash()).isEqualTo(12);
            assertThat(body.text()).isEqualTo(text.replace("·vw", ""));
        }
    }

    @Example
    void whatIsNoIntIsRefused() {
        for (String text : List.of("", "·1", "-", "1x", " 1", "1.0", "1-2", "2147483648", "18446744073709551617")) {
            assertThatThrownBy(body(text)::number)
                    .as(text)
                    .isInstanceOfSatisfying(
                            Refusal.class,
                            refusal -> assertThat(refusal.status()).isEqualTo(Status.ILLEGAL_COMMAND));
        }
    }

    @Example
    void aWriteIsAPinAndThenItsValue() {
        Body body = body("vw·12·255·0·");

        assertThat(body.peek(1)).isEqualTo('w');
        assertThat(body.pin()).isSameAs(Pin.of(Pin.Type.VIRTUAL, 12));
        assertThat(body.restAsText()).isEqualTo("255\0" + "0\0");
        assertThat(body.peek(body.remaining())).isEqualTo(-1);
    }

    @Property(seed = SEED, tries = 5_000)
    void anyReadOfAnyBodyGivesAValueOrARefusal(
            @ForAll @StringLength(max = 12) @Chars({'v', 'w', '1', '9', '-', '\0', 'ÿ'}) String text,
            @ForAll @Size(max = 6) List<@IntRange(max = 4) Integer> reads) {
        Body body = Body.of(text);
        int length = body.remaining();

        for (int read : reads) {
            try {
                READS.get(read).accept(body);
            } catch (Refusal refusal) {
                assertThat(refusal.status()).isEqualTo(Status.ILLEGAL_COMMAND);
            }
            assertThat(body.position()).isBetween(0, length);
            assertThat(body.rest()).hasSize(length - body.position());
        }
    }

    private static Body body(String text) {
        return Body.of(text.replace('·', '\0'));
    }
}
