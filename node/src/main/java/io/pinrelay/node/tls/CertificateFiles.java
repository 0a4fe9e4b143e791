package io.pinrelay.node.tls;

import io.pinrelay.node.Failures;
import io.pinrelay.node.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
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

    private final Path chainFile;
    private final Path keyFile;
    private final Served served;
    private @Nullable String complaint;
    private List<String> offered = List.of();

    public CertificateFiles(Path chainFile, Path keyFile) {
        this.chainFile = chainFile;
        this.keyFile = keyFile;
        served = new Served(parse(read(chainFile), read(keyFile)));
    }

    @Override
    public Certificate current() {
        return served.current();
    }

    /** Hands on a new pair, if there is one and it is sound. Each trouble is logged once. */
    @Override
    public void reload(Consumer<Certificate> server) {
        try {
            String chain = read(chainFile);
            String key = read(keyFile);
            if (!offered.equals(List.of(chain, key))) {
                served.offer(parse(chain, key), "the certificate in " + chainFile, server);
                offered = List.of(chain, key);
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

    private Certificate parse(String chain, String key) {
        try {
            return Certificate.parse(chain, key);
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            throw Failures.of("cannot use the certificate " + chainFile + " with the key " + keyFile, e);
        }
    }

    private static String read(Path file) {
        try {
            return TextFile.read(file);
        } catch (IOException e) {
            throw Failures.of("cannot read the PEM file " + file, e);
        }
    }
}
