package io.pinrelay.core.placement;

import io.vertx.core.Future;
import java.util.function.Function;

/** Questions to one node about itself, which placement carries without reading them. Any thread may call it. */
public interface Inquiries {
    /** Fails with a {@code Refusal} if the node of this name is unknown, or does not answer. It may be this one. */
    Future<byte[]> ask(String node, byte[] question);

    void answerWith(Function<byte[], Future<byte[]>> handler);
}
