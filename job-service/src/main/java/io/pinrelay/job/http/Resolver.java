package io.pinrelay.job.http;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.internal.VertxInternal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** From a host name to its addresses. */
@FunctionalInterface
public interface Resolver {
    Future<List<InetAddress>> resolve(String host);

    /** Unlike the JDK's, this takes no thread, so a name server that never answers holds up no other look-up. */
    static Resolver of(Vertx vertx) {
        return host -> ((VertxInternal) vertx)
                .nameResolver()
                .resolveAll(host)
                .map(found -> found.stream().map(InetSocketAddress::getAddress).toList());
    }
}
