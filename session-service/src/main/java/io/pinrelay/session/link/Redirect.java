package io.pinrelay.session.link;

import io.pinrelay.core.placement.RemoteNode;
import io.pinrelay.protocol.Dialect;
import java.util.Optional;

/** The body of a redirect that every known firmware can follow. */
public final class Redirect {
    /** Older C++ firmware leaves a longer name unterminated in memory. */
    private static final int LONGEST_HOST = 31;

    /** One Python library reads a body of this length as the status "invalid token". */
    private static final int FATAL_LENGTH = 9;

    private Redirect() {}

    /**
     * Nothing if the client has to be tunnelled, as apps and MQTT clients are. No firmware changes between plain and
     * TLS, so the port must match.
     */
    public static Optional<String> to(RemoteNode home, Connection client) {
        String host = home.publicHost();
        int port = client.origin().tls() ? home.tlsPort() : home.plainPort();
        if (client.dialect() != Dialect.DEVICE
                || !client.inlet().followsRedirects()
                || host == null
                || host.length() > LONGEST_HOST
                || port <= 0) {
            return Optional.empty();
        }
        return Optional.of(host + "\0" + port).filter(body -> body.length() != FATAL_LENGTH);
    }
}
