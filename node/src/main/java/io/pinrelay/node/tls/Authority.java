package io.pinrelay.node.tls;

import io.pinrelay.core.storage.Database;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.security.KeyPair;
import java.security.cert.X509Certificate;
import java.util.Map;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;

/** The cluster's certificate authority. It is kept in Postgres, so whoever can open the database can be a node. */
public final class Authority {
    private static final String NAME = "Pinrelay cluster";

    /** Of nodes that start together, the first to lock the row wins, and the others read what it wrote. */
    private static final String OFFER = """
            update node.cluster set
                authority_certificate_pem = coalesce(authority_certificate_pem, $1),
                authority_key_pem = coalesce(authority_key_pem, $2)
            returning authority_certificate_pem, authority_key_pem
            """;

    private final Certificate own;

    private Authority(Certificate own) {
        this.own = own;
    }

    /** Blocks. */
    public static Authority loadOrCreate(Database database) {
        Certificate offer = create().own;
        Row kept = database.query(OFFER, Tuple.of(offer.chain(), offer.key()))
                .await()
                .iterator()
                .next();
        return new Authority(new Certificate(kept.getString(0), kept.getString(1)));
    }

    static Authority create() {
        KeyPair keys = Signing.newKeys("EC", 256);
        return new Authority(Certificate.of(
                new Signing(NAME, keys.getPrivate())
                        .sign(NAME, keys.getPublic(), Map.of(Extension.basicConstraints, new BasicConstraints(0))),
                keys.getPrivate()));
    }

    public PemTrustOptions trust() {
        return new PemTrustOptions().addCertValue(Buffer.buffer(own.chain()));
    }

    /**
     * A new key, which lives and dies with this process. Its certificate does not run out before that, whatever the
     * nodes' clocks say: the event bus cannot take another while it runs.
     */
    public PemKeyCertOptions newIdentity() {
        KeyPair keys = Signing.newKeys("EC", 256);
        X509Certificate signed = new Signing(NAME, own.keys().getPrivate())
                .sign(
                        "Pinrelay node",
                        keys.getPublic(),
                        Map.of(Extension.basicConstraints, new BasicConstraints(false)));
        return Certificate.of(signed, keys.getPrivate()).options();
    }
}
