package io.pinrelay.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PinNamesTest {
    private static final Pin V1 = Pin.named("V1");
    private final Device device = Device.create(Spec.parse("{\"pinNames\":{\"v1\":\"Wärme innen\"}}"), new Keys(1, 0));

    @Test
    void aPinGoesByItsNameAndByItsNumber() {
        assertThat(device.pinNamed("Wärme innen")).contains(V1);
        assertThat(device.pinNamed("v1")).contains(V1);
        assertThat(device.pinNamed("V256")).isEmpty();
        assertThat(device.nameOf(V1)).isEqualTo("Wärme innen");
        assertThat(device.nameOf(Pin.named("d5"))).isEqualTo("D5");
    }

    @Test
    void anAppThatKnowsNoNamesKeepsThem() {
        assertThat(device.describedAs(Spec.parse("{\"name\":\"Shed\"}")).nameOf(V1))
                .isEqualTo("Wärme innen");
        assertThat(device.withPinNamed(V1, null).nameOf(V1)).isEqualTo("V1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " a", "a ", "a/b", "a+", "#", "a,b", "a\0", "V2", "Wärme innen"})
    void aNameThatCannotBeATopicOfItsOwnIsRefused(String name) {
        assertThatThrownBy(() -> device.withPinNamed(Pin.named("V3"), name)).isInstanceOf(Refusal.class);
    }

    @Test
    void aStoredFieldOfThatNameWhichHoldsSomethingElseStillOpens() {
        var stored = new Device(0, 1, null, new SeriesIds(1), new Spec("{\"pinNames\":[1]}"));

        assertThat(stored.nameOf(V1)).isEqualTo("V1");
    }
}
