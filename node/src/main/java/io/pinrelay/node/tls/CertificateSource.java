package io.pinrelay.node.tls;

import java.util.function.Consumer;

/** Where the certificate that clients see comes from. One thread at a time uses it, and it may block. */
public interface CertificateSource {
    Certificate current();

    /** Hands on a new certificate, if there is one. Never throws: if the server does, the next call tries again. */
    void reload(Consumer<Certificate> server);
}
