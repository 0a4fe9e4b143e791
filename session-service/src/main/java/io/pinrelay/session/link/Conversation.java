package io.pinrelay.session.link;

import io.pinrelay.protocol.Body;
import io.pinrelay.session.live.Ending;

/** What the frames of a link mean at its present stage. */
public interface Conversation {
    /** The body is valid only during the call. A {@code Refusal} that it throws becomes the answer. */
    void onFrame(int command, int id, Body body);

    default void onEnd(Ending why, long now) {}
}
