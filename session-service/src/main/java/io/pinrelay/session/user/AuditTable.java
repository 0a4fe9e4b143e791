package io.pinrelay.session.user;

import io.netty.util.NetUtil;
import io.pinrelay.core.Limits;
import io.pinrelay.core.Texts;
import io.pinrelay.core.account.AuditLog;
import io.pinrelay.core.storage.Database;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The audit log in Postgres. Each new entry takes some with it that are too old, or too many of its own actor and action,
 * so nobody can push out another's entries, nor hide a deed behind chatter.
 */
public record AuditTable(Database database, InstantSource clock) implements AuditLog {
    private static final int LONGEST_SUBJECT = 400;

    private static final String ADD = """
            with added as (
                insert into session.audit (at, actor, address, action, subject) values ($1, $2, $3, $4, $5))
            delete from session.audit where id = any(
                array(select id from session.audit where at < $6 order by at limit 100 for update skip locked)
                || array(select id from session.audit where (actor, action) = ($2, $4) and id <= (
                             select id from session.audit where (actor, action) = ($2, $4)
                             order by id desc offset %d limit 1)
                         for update skip locked))
            """.formatted(Limits.AUDIT_ENTRIES_PER_ACTOR_AND_ACTION - 1);

    private static final String READ =
            "select * from session.audit where id < $1 and at >= $2 order by id desc limit $3";

    @Override
    public Future<Void> add(String actor, @Nullable InetAddress from, String action, String subject) {
        String address = from == null ? null : NetUtil.toAddressString(from);
        String line = Texts.cut(subject, LONGEST_SUBJECT).replaceAll("\\p{Cc}", " ");
        return database.query(ADD, Tuple.of(clock.millis(), actor, address, action, line, oldest()))
                .mapEmpty();
    }

    @Override
    public Future<List<Entry>> before(long id, int most) {
        return database.query(READ, Tuple.of(id, oldest(), (long) most))
                .map(rows -> rows.stream()
                        .map(row -> new Entry(
                                row.getLong("id"),
                                Instant.ofEpochMilli(row.getLong("at")),
                                row.getString("actor"),
                                row.getString("address"),
                                row.getString("action"),
                                row.getString("subject")))
                        .toList());
    }

    private long oldest() {
        return clock.millis() - Duration.ofDays(Limits.AUDIT_DAYS).toMillis();
    }
}
