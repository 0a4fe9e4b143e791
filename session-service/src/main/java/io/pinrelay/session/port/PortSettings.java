package io.pinrelay.session.port;

import io.vertx.core.net.KeyCertOptions;
import java.util.List;

/** Where to listen. Port 0 means any that is free. */
public record PortSettings(String bind, List<Integer> plain, List<Integer> tls, KeyCertOptions certificate) {}
