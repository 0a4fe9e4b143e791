package io.pinrelay.node.tls;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Date;
import java.util.Map;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** Signs certificates under a name. */
record Signing(String issuer, PrivateKey key) {
    // Fixed, because a board without a clock may not know the date at first start, and firmware pins for life.
    private static final Instant VALID_FROM = Instant.parse("2020-01-01T00:00:00Z");
    private static final Instant VALID_UNTIL = Instant.parse("2099-12-31T23:59:59Z");

    static KeyPair newKeys(String algorithm, int bits) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
            generator.initialize(bits);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK can make RSA and EC keys", e);
        }
    }

    X509Certificate sign(String subject, PublicKey subjectKey, Map<ASN1ObjectIdentifier, ASN1Encodable> extensions) {
        X509v3CertificateBuilder certificate = new JcaX509v3CertificateBuilder(
                new X500Name("CN=" + issuer),
                new BigInteger(127, new SecureRandom()),
                Date.from(VALID_FROM),
                Date.from(VALID_UNTIL),
                new X500Name("CN=" + subject),
                subjectKey);
        String algorithm = key.getAlgorithm().equals("RSA") ? "SHA256withRSA" : "SHA256withECDSA";
        try {
            for (var extension : extensions.entrySet()) {
                certificate.addExtension(extension.getKey(), false, extension.getValue());
            }
            return new JcaX509CertificateConverter()
                    .getCertificate(certificate.build(new JcaContentSignerBuilder(algorithm).build(key)));
        } catch (GeneralSecurityException | OperatorCreationException | IOException e) {
            throw new IllegalStateException("every JDK can sign with RSA and ECDSA", e);
        }
    }
}
