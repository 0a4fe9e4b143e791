package io.pinrelay.node.tls;

import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The certificate that the ports have. */
final class Served {
    private static final Logger log = LoggerFactory.getLogger(Served.class);

    private Certificate current;

    Served(Certificate first) {
        current = first;
    }

    Certificate current() {
        return current;
    }

    /** Hands on what was found unless it is served already. If the server throws, the next offer tries again. */
    void offer(Certificate found, String description, Consumer<Certificate> server) {
        if (!found.equals(current)) {
            server.accept(found);
            current = found;
            log.info("Now serving {}, SHA-256 {}", description, found.fingerprint());
        }
    }
}
