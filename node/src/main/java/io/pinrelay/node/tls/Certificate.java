package io.pinrelay.node.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.HexFormat;

/** A certificate chain and its private key, both as PEM. */
public record Certificate(String chain, String key) {
    public PemKeyCertOptions options() {
        return new PemKeyCertOptions().setCertValue(Buffer.buffer(chain)).setKeyValue(Buffer.buffer(key));
    }

    public String fingerprint() {
        try {
            return fingerprintOf(leaf());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("a certificate is checked before it is used", e);
        }
    }

    /** SHA-256, written as openssl and browsers write it. */
    public static String fingerprintOf(X509Certificate certificate) throws GeneralSecurityException {
        return HexFormat.ofDelimiter(":")
                .withUpperCase()
                .formatHex(MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded()));
    }

    /** Throws unless a handshake with this pair can succeed. */
    void check(Vertx vertx) throws Exception {
        if (key.contains("ENCRYPTED")) {
            throw new GeneralSecurityException("the key has a passphrase; remove it with openssl pkey");
        }
        KeyStore store = options().loadKeyStore(vertx);
        PrivateKey privateKey = (PrivateKey) store.getKey(store.aliases().nextElement(), "dummy".toCharArray());
        Signature signature =
                Signature.getInstance(privateKey.getAlgorithm().equals("RSA") ? "SHA256withRSA" : "SHA256withECDSA");
        signature.initSign(privateKey);
        byte[] proof = signature.sign();
        signature.initVerify(leaf().getPublicKey());
        if (!signature.verify(proof)) {
            throw new GeneralSecurityException("the key does not belong to the first certificate");
        }
    }

    private X509Certificate leaf() throws GeneralSecurityException {
        // The file may hold the key as well, or openssl's notes.
        String certificates = chain.substring(chain.indexOf("-----BEGIN CERTIFICATE-----"));
        return (X509Certificate) CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(certificates.getBytes(UTF_8)));
    }

    /** Leaves the key out. */
    @Override
    public String toString() {
        return "Certificate";
    }
}
