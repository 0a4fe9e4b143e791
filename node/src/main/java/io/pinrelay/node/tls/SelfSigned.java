package io.pinrelay.node.tls;

import java.security.KeyPair;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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
        GeneralNames covered =
                new GeneralNames(names.stream().flatMap(SelfSigned::entries).toArray(GeneralName[]::new));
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

    /** An IPv4 address is a name too: the mbedTLS 2 of ESP32 firmware looks nowhere else for what it has dialled. */
    private static Stream<GeneralName> entries(String name) {
        Stream<Integer> kinds = IPAddress.isValidIPv4(name)
                ? Stream.of(GeneralName.iPAddress, GeneralName.dNSName)
                : Stream.of(IPAddress.isValid(name) ? GeneralName.iPAddress : GeneralName.dNSName);
        return kinds.map(kind -> new GeneralName(kind, name));
    }
}
