package io.pinrelay.session.user;

import io.pinrelay.core.Limits;
import io.pinrelay.core.storage.Database;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;

/** Hands out the secrets that expire. An account's oldest give way to new ones. */
record Secrets(Database database, InstantSource clock) {
    /** The lock waits for a change of password that is under way, so nothing outlives the password that earned it. */
    private static final String ISSUE = """
            with holder as (
                select id from session.account where id = $1 and password_hash = $2 and not disabled for share),
            ended as (
                delete from session.secret
                where account = (select id from holder) and kind = $3 and (expires_at <= $5 or id <= (
                    select id from session.secret where account = $1 and kind = $3 order by id desc offset %d limit 1)))
            insert into session.secret (account, kind, hash, name, created_at, expires_at)
            select id, $3, $4, '', $5, $6 from holder
            """.formatted(Limits.LOGIN_TOKENS - 1);

    record Issued(String secret, Instant expires) {}

    /** Gives nothing if the account is disabled, or no longer has this credential. */
    Future<Optional<Issued>> issue(Credential holder, Secret kind, Duration life) {
        Instant now = clock.instant();
        Issued issued = new Issued(kind.make(), now.plus(life));
        Tuple row = Tuple.of(
                holder.account(),
                holder.passwordHash(),
                kind.name(),
                Secret.hash(issued.secret()),
                now.toEpochMilli(),
                issued.expires().toEpochMilli());
        return database.query(ISSUE, row).map(added -> Optional.of(issued).filter(_ -> added.rowCount() == 1));
    }
}
