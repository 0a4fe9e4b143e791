package io.pinrelay.session.user;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.pinrelay.core.account.Caller;
import io.pinrelay.core.account.Logins;
import io.pinrelay.core.storage.Database;
import io.pinrelay.protocol.PasswordDigest;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.login.Login;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.TimeUnit;

/** Gives login tokens for passwords, and checks them and API keys. Thread-safe. */
public final class Bearers implements Logins {
    private static final Duration LIFE = Duration.ofDays(14);

    /** Longer than Prometheus waits between scrapes. */
    private static final Duration RECALLED_FOR = Duration.ofMinutes(2);

    private static final String CHECK = """
            select a.id, email, app_name, admin, used_at from session.secret join session.account a on a.id = account
            where hash = $1 and expires_at > $2 and not disabled
            """;

    private final Database database;
    private final Gatekeeper gatekeeper;
    private final InstantSource clock;
    private final Cache<Buffer, Caller> inUse;

    public Bearers(Database database, Gatekeeper gatekeeper, InstantSource clock) {
        this(
                database,
                gatekeeper,
                clock,
                Caffeine.newBuilder()
                        .maximumSize(1_000)
                        .expireAfterAccess(RECALLED_FOR)
                        .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                        .executor(Runnable::run)
                        .build());
    }

    private Bearers(Database database, Gatekeeper gatekeeper, InstantSource clock, Cache<Buffer, Caller> inUse) {
        this.database = database;
        this.gatekeeper = gatekeeper;
        this.clock = clock;
        this.inUse = inUse;
    }

    /** Makes its queries in another pool. What either recalls or forgets, both do. */
    public Logins through(Database pool) {
        return new Bearers(pool, gatekeeper, clock, inUse);
    }

    public static boolean isLoginToken(String text) {
        return Secret.LOGIN.couldBe(text);
    }

    @Override
    public Future<Login> logIn(String email, String app, String password, InetAddress from) {
        UserName name = new UserName(email, app);
        return gatekeeper
                .logIn(name, PasswordDigest.of(name.email(), password), from)
                .compose(credential -> new Secrets(database, clock).issue(credential, Secret.LOGIN, LIFE))
                .map(issued -> issued.orElseThrow(Bearers::wrongPassword))
                .recover(cause -> Future.failedFuture(isMismatch(cause) ? wrongPassword() : cause))
                .compose(issued ->
                        check(issued.secret()).map(caller -> new Login(caller, issued.secret(), issued.expires())));
    }

    @Override
    public Future<Caller> check(String token) {
        if (!Secret.LOGIN.couldBe(token) && !Secret.KEY.couldBe(token)) {
            return Future.failedFuture(unknownToken());
        }
        Buffer hash = Secret.hash(token);
        return database.query(CHECK, Tuple.of(hash, clock.millis())).compose(rows -> {
            if (rows.size() == 0) {
                inUse.invalidate(hash);
                throw unknownToken();
            }
            Row row = rows.iterator().next();
            Caller caller = new Caller(
                    row.getLong("id"), row.getString("email"), row.getString("app_name"), row.getBoolean("admin"));
            return Secret.KEY.couldBe(token) ? noteUse(hash, row).map(caller) : Future.succeededFuture(caller);
        });
    }

    @Override
    public Future<Caller> checkOrRecall(String token) {
        Buffer hash = Secret.hash(token);
        Caller known = inUse.getIfPresent(hash);
        return check(token)
                .andThen(checked -> {
                    if (checked.succeeded()) {
                        inUse.put(hash, checked.result());
                    }
                })
                .recover(cause -> known == null || cause instanceof Refusal
                        ? Future.failedFuture(cause)
                        : Future.succeededFuture(known));
    }

    @Override
    public Future<Instant> renew(String token) {
        if (!Secret.LOGIN.couldBe(token)) {
            return Future.failedFuture(Refusal.illegal("an API key does not expire"));
        }
        long expires = clock.millis() + LIFE.toMillis();
        return database.query(
                        "update session.secret set expires_at = $2 where hash = $1",
                        Tuple.of(Secret.hash(token), expires))
                .map(Instant.ofEpochMilli(expires));
    }

    @Override
    public Future<Void> logOut(String token) {
        if (!Secret.LOGIN.couldBe(token)) {
            return Future.failedFuture(Refusal.illegal("an API key cannot log out: revoke it"));
        }
        Buffer hash = Secret.hash(token);
        return database.query("delete from session.secret where hash = $1", Tuple.of(hash))
                .onSuccess(deleted -> inUse.invalidate(hash))
                .mapEmpty();
    }

    /** Once a minute, so that a busy script costs no write for each call. */
    private Future<?> noteUse(Buffer hash, Row key) {
        long minute = clock.millis() / 60_000 * 60_000;
        Long noted = key.getLong("used_at");
        return noted != null && noted >= minute
                ? Future.succeededFuture()
                : database.query("update session.secret set used_at = $2 where hash = $1", Tuple.of(hash, minute))
                        .otherwiseEmpty();
    }

    private static boolean isMismatch(Throwable cause) {
        return cause instanceof Refusal refusal
                && (refusal.status() == Status.UNKNOWN_USER || refusal.status() == Status.WRONG_PASSWORD);
    }

    private static Refusal wrongPassword() {
        return new Refusal(Status.WRONG_PASSWORD, "wrong address or password");
    }

    private static Refusal unknownToken() {
        return new Refusal(Status.WRONG_PASSWORD, "the token is unknown or has ended: log in again");
    }
}
