package io.pinrelay.node.tls;

import io.pinrelay.core.storage.Database;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The certificate of a server that was given none. All methods block. */
public final class SelfSigned {
    private static final Logger log = LoggerFactory.getLogger(SelfSigned.class);

    // Fixed, because a board without a clock may not know the date at first start, and firmware pins it for life.
    private static final Instant VALID_FROM = Instant.parse("2020-01-01T00:00:00Z");
    private static final Instant VALID_UNTIL = Instant.parse("2099-12-31T23:59:59Z");

    private SelfSigned() {}

    /** The oldest stored certificate that covers the entry host. A new host name alone never changes it. */
    public static Certificate loadOrCreate(Database database, @Nullable String entryHost, String hostName) {
        String needed = entryHost == null ? "localhost" : entryHost;
        RowSet<Row> stored = database.query(
                        "select certificate_pem, key_pem, $1 = any(names) from node.certificate order by id",
                        Tuple.of(needed))
                .await();
        for (Row row : stored) {
            if (row.getBoolean(2)) {
                return new Certificate(row.getString(0), row.getString(1));
            }
        }
        List<String> names = Stream.of(needed, hostName, "localhost", "127.0.0.1", "::1")
                .distinct()
                .toList();
        Certificate made = create(names);
        database.query(
                        "insert into node.certificate (names, certificate_pem, key_pem) values ($1, $2, $3)",
                        Tuple.of(names.toArray(String[]::new), made.chain(), made.key()))
                .await();
        if (stored.size() > 0) {
            log.warn("Made a new certificate to cover {}. The former entry host brings the former one back.", needed);
        }
        return made;
    }

    /** RSA, since the TLS of older ESP8266 firmware knows nothing else. */
    public static Certificate create(List<String> names) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            KeyPair keys = generator.generateKeyPair();
            X500Name subject = new X500Name("CN=Pinrelay");
            GeneralNames covered = new GeneralNames(names.stream()
                    .map(name -> new GeneralName(
                            IPAddress.isValid(name) ? GeneralName.iPAddress : GeneralName.dNSName, name))
                    .toArray(GeneralName[]::new));
            X509CertificateHolder certificate = new JcaX509v3CertificateBuilder(
                            subject,
                            new BigInteger(127, new SecureRandom()),
                            Date.from(VALID_FROM),
                            Date.from(VALID_UNTIL),
                            subject,
                            keys.getPublic())
                    .addExtension(Extension.subjectAlternativeName, false, covered)
                    .addExtension(Extension.basicConstraints, false, new BasicConstraints(false))
                    .addExtension(
                            Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth))
                    .build(new JcaContentSignerBuilder("SHA256withRSA").build(keys.getPrivate()));
            return new Certificate(
                    Pem.write("CERTIFICATE", certificate.getEncoded()),
                    Pem.write("PRIVATE KEY", keys.getPrivate().getEncoded()));
        } catch (GeneralSecurityException | OperatorCreationException | IOException e) {
            throw new IllegalStateException("every JDK can sign with RSA", e);
        }
    }
}
