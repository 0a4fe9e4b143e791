package io.pinrelay.node.tls;

import java.security.KeyPair;
import java.util.List;
import java.util.Map;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.util.IPAddress;

/** Makes a server's certificate without an authority. */
public final class SelfSigned {
    private static final String NAME = "Pinrelay";

    private SelfSigned() {}

    /** RSA, since the TLS of older ESP8266 firmware knows nothing else. */
    public static Certificate create(List<String> names) {
        return create(names, Signing.newKeys("RSA", 2048));
    }

    static Certificate create(List<String> names, KeyPair keys) {
        GeneralNames covered = new GeneralNames(names.stream()
                .map(name ->
                        new GeneralName(IPAddress.isValid(name) ? GeneralName.iPAddress : GeneralName.dNSName, name))
                .toArray(GeneralName[]::new));
        return Certificate.of(
                new Signing(NAME, keys.getPrivate())
                        .sign(
                                NAME,
                                keys.getPublic(),
                                Map.of(
                                        Extension.subjectAlternativeName, covered,
                                        Extension.basicConstraints, new BasicConstraints(false),
                                        Extension.extendedKeyUsage,
                                                new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth))),
                keys.getPrivate());
    }
}
