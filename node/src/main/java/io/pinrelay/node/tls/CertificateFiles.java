package io.pinrelay.node.tls;

import io.pinrelay.node.Failures;
import io.pinrelay.node.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The operator's PEM files. Their contents are compared, not their dates, which sees through the swapped symbolic links
 * of certbot and Kubernetes. One thread at a time uses it.
 */
public final class CertificateFiles implements CertificateSource {
    private static final Logger log = LoggerFactory.getLogger(CertificateFiles.class);

    /** Parsing them costs a signature, which is too much for every look. */
    private record Contents(String chain, String key) {}

    private final Path chainFile;
    private final Path keyFile;
    private Contents served;
    private Certificate current;
    private @Nullable String complaint;

    public CertificateFiles(Path chainFile, Path keyFile) {
        this.chainFile = chainFile;
        this.keyFile = keyFile;
        served = read();
        current = parse(served);
    }

    @Override
    public Certificate current() {
        return current;
    }

    /** Hands on a new pair, if there is one and it is sound. Each trouble is logged once. */
    @Override
    public void reload(Consumer<Certificate> server) {
        try {
            Contents found = read();
            if (!found.equals(served)) {
                Certificate next = parse(found);
                server.accept(next);
                served = found;
                current = next;
                log.info("Now serving the certificate in {}, SHA-256 {}", chainFile, next.fingerprint());
            }
            complaint = null;
        } catch (RuntimeException e) {
            String reason = Failures.reason(e);
            if (!reason.equals(complaint)) {
                log.warn("Keeping the old certificate: {}", reason);
            }
            complaint = reason;
        }
    }

    private Certificate parse(Contents pem) {
        try {
            return Certificate.parse(pem.chain(), pem.key());
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            throw Failures.of("cannot use the certificate " + chainFile + " with the key " + keyFile, e);
        }
    }

    private Contents read() {
        return new Contents(read(chainFile), read(keyFile));
    }

    private static String read(Path file) {
        try {
            return TextFile.read(file);
        } catch (IOException e) {
            throw Failures.of("cannot read the PEM file " + file, e);
        }
    }
}
