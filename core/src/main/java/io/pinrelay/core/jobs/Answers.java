package io.pinrelay.core.jobs;

import io.vertx.core.Future;
import java.util.Optional;

/** Takes a webhook's answer back to its device. Any thread may call it. */
public interface Answers {
    /** Gives the reason, for the delivery log, if the device did not get it. */
    Future<Optional<String>> deliver(Job webhook, byte[] answer);
}
