package io.pinrelay.node.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinrelay.protocol.Sha256;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import java.util.List;

/** A certificate chain and its private key, both as PEM. */
public record Certificate(String chain, String key) {
    /** Throws unless a handshake with this pair can succeed. */
    static Certificate parse(String chainText, String keyText) throws IOException, GeneralSecurityException {
        List<X509Certificate> certificates = Pem.certificates(chainText);
        PrivateKey privateKey = Pem.privateKey(keyText);
        if (!belongTogether(certificates.getFirst(), privateKey)) {
            throw new GeneralSecurityException("the key does not belong to the first certificate");
        }
        StringBuilder chain = new StringBuilder();
        for (X509Certificate certificate : certificates) {
            chain.append(Pem.write("CERTIFICATE", certificate.getEncoded()));
        }
        return new Certificate(chain.toString(), Pem.write("PRIVATE KEY", privateKey.getEncoded()));
    }

    static Certificate of(X509Certificate certificate, PrivateKey key) {
        try {
            return new Certificate(
                    Pem.write("CERTIFICATE", certificate.getEncoded()), Pem.write("PRIVATE KEY", key.getEncoded()));
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException("what was just signed can be encoded", e);
        }
    }

    KeyPair keys() {
        try {
            return new KeyPair(Pem.certificates(chain).getFirst().getPublicKey(), Pem.privateKey(key));
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException("a certificate is checked before it is used", e);
        }
    }

    public PemKeyCertOptions options() {
        return new PemKeyCertOptions().setCertValue(Buffer.buffer(chain)).setKeyValue(Buffer.buffer(key));
    }

    public String fingerprint() {
        try {
            return fingerprintOf((X509Certificate) CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(chain.getBytes(UTF_8))));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("a certificate is checked before it is used", e);
        }
    }

    /** SHA-256, written as openssl and browsers write it. */
    public static String fingerprintOf(X509Certificate certificate) throws GeneralSecurityException {
        return HexFormat.ofDelimiter(":").withUpperCase().formatHex(Sha256.of(certificate.getEncoded()));
    }

    private static boolean belongTogether(X509Certificate certificate, PrivateKey key) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> throw new GeneralSecurityException("the key is neither RSA nor ECDSA");
                });
        signature.initSign(key);
        byte[] proof = signature.sign();
        try {
            signature.initVerify(certificate.getPublicKey());
            return signature.verify(proof);
        } catch (GeneralSecurityException ofAnotherKindOrSize) {
            return false;
        }
    }

    /** Leaves the key out. */
    @Override
    public String toString() {
        return "Certificate";
    }
}
