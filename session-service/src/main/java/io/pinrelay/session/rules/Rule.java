package io.pinrelay.session.rules;

import io.pinrelay.protocol.Pin;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When this happens, do that: a rule of the eventor, one half of a timer, or what a notification widget asks for.
 *
 * @param id unique in its dashboard. It is stored with the rule's state, and changes when the rule does
 * @param devices those that it watches and acts on
 * @param tag the tag that stands for them, whose pins it writes too
 */
public record Rule(long id, List<Integer> devices, @Nullable Integer tag, Trigger trigger, List<Action> actions) {
    public <T extends Action> Stream<T> actions(Class<T> kind) {
        return actions.stream().filter(kind::isInstance).map(kind::cast);
    }

    public boolean writes(Pin pin) {
        return actions(Action.SetPin.class).anyMatch(write -> write.pin() == pin);
    }
}
