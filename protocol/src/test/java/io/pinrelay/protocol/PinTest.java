package io.pinrelay.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PinTest {
    @Property(seed = "1")
    void everyPinIsFoundAgainByItsIndexAndOnTheWire(
            @ForAll Pin.Type type, @ForAll @IntRange(max = Pin.MAX_NUMBER) int number) {
        Pin pin = Pin.of(type, number);

        assertThat(pin.type()).isEqualTo(type);
        assertThat(pin.number()).isEqualTo(number);
        assertThat(pin.index()).isLessThan(1 << Pin.INDEX_BITS);
        assertThat(Pin.ofIndex(pin.index())).isSameAs(pin);
        assertThat(new Body(pin.writePrefix()).pin()).isSameAs(pin);
        assertThat(Body.of(pin.operation('r')).pin()).isSameAs(pin);
    }

    @Example
    void indexesAreStoredSoTheyNeverChange() {
        assertThat(Pin.ofIndex(1)).hasToString("V1");
        assertThat(Pin.ofIndex(256 + 13)).hasToString("D13");
        assertThat(Pin.ofIndex(512 + 255)).hasToString("A255");
    }

    @Example
    void otherNumbersAndLettersAreRefused() {
        assertThatThrownBy(() -> Pin.of(Pin.Type.VIRTUAL, 256)).isInstanceOf(Refusal.class);
        assertThatThrownBy(() -> Pin.of(Pin.Type.DIGITAL, -1)).isInstanceOf(Refusal.class);
        assertThatThrownBy(() -> Pin.Type.of('x')).isInstanceOf(Refusal.class);
    }
}
