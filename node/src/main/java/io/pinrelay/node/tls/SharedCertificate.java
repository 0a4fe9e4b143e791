package io.pinrelay.node.tls;

import io.pinrelay.core.storage.Database;
import io.pinrelay.node.storage.DatabaseUrl;
import io.pinrelay.node.storage.SetupLock;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.bouncycastle.util.IPAddress;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The certificate of nodes that were given none: the oldest stored one that covers the names of them all. Firmware pins
 * it, so another is made only for a name that none covers, with the same key and with room for that name's siblings.
 */
public final class SharedCertificate implements CertificateSource {
    private static final Logger log = LoggerFactory.getLogger(SharedCertificate.class);

    /** What this node is called. A new certificate covers the host name, which is never the reason for one. */
    public record Names(
            @Nullable String entryHost, @Nullable String publicHost, String hostName) {
        /** Other nodes will likely be named under the entry host, or beside this node. */
        private List<String> withWildcards() {
            Stream<String> parent = Stream.ofNullable(publicHost)
                    .filter(host -> !IPAddress.isValid(host))
                    .map(SharedCertificate::parentOf);
            Stream<String> wildcards = Stream.concat(Stream.ofNullable(entryHost), parent)
                    .filter(domain -> domain.contains(".") && !IPAddress.isValid(domain))
                    .map(domain -> "*." + domain);
            return Stream.concat(Stream.of(entryHost, publicHost).filter(Objects::nonNull), wildcards)
                    .toList();
        }
    }

    private record Stored(List<String> names, Certificate certificate) {
        boolean covers(String name) {
            return names.contains(name) || names.contains("*." + parentOf(name));
        }
    }

    private final Database database;
    private final Names own;
    private Certificate current;

    /** @param clustered whether the other nodes must cover this one's names too */
    public SharedCertificate(DatabaseUrl url, Database database, Names own, boolean clustered) {
        this.database = database;
        this.own = own;
        if (clustered) {
            database.query(
                            "insert into node.public_name select unnest($1::text[]) order by 1 on conflict do nothing",
                            Tuple.tuple().addArrayOfString(own.withWildcards().toArray(String[]::new)))
                    .await();
        }
        current = find().orElseGet(() -> SetupLock.holding(url, () -> find().orElseGet(this::issue)));
    }

    @Override
    public Certificate current() {
        return current;
    }

    @Override
    public void reload(Consumer<Certificate> server) {
        try {
            Certificate found = find().orElse(current);
            if (!found.equals(current)) {
                server.accept(found);
                current = found;
                log.info("Now serving a certificate that covers a new node, SHA-256 {}", found.fingerprint());
            }
        } catch (Exception e) {
            log.debug("Cannot look for a new certificate", e);
        }
    }

    private Optional<Certificate> find() {
        List<String> needed =
                wanted().stream().filter(name -> !name.startsWith("*.")).toList();
        return stored().stream()
                .filter(stored -> needed.stream().allMatch(stored::covers))
                .map(Stored::certificate)
                .findFirst();
    }

    private Certificate issue() {
        List<Stored> earlier = stored();
        Stored last = earlier.isEmpty() ? null : earlier.getLast();
        Set<String> names = new LinkedHashSet<>(wanted());
        names.addAll(List.of(own.hostName(), "localhost", "127.0.0.1", "::1"));
        Certificate made;
        if (last == null) {
            made = SelfSigned.create(List.copyOf(names));
        } else {
            names.addAll(last.names());
            made = SelfSigned.create(List.copyOf(names), last.certificate().keys());
            log.warn(
                    "Made a new certificate with the same key, to cover {}. Firmware that pins needs its fingerprint.",
                    wanted());
        }
        database.query(
                        "insert into node.certificate (names, certificate_pem, key_pem) values ($1, $2, $3)",
                        Tuple.of(names.toArray(String[]::new), made.chain(), made.key()))
                .await();
        return made;
    }

    /** All nodes' names. The wildcards among them go into a new certificate, but are never the reason for one. */
    private Set<String> wanted() {
        Set<String> names = new TreeSet<>(own.withWildcards());
        select("select name from node.public_name").forEach(row -> names.add(row.getString(0)));
        return names;
    }

    private List<Stored> stored() {
        return select("select names, certificate_pem, key_pem from node.certificate order by id").stream()
                .map(row -> new Stored(
                        List.of(row.getArrayOfStrings(0)), new Certificate(row.getString(1), row.getString(2))))
                .toList();
    }

    private RowSet<Row> select(String sql) {
        return database.query(sql, Tuple.tuple()).await();
    }

    /** Empty for a name of one label. */
    private static String parentOf(String name) {
        return name.replaceFirst("[^.]*\\.?", "");
    }
}
