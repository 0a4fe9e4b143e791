package io.pinrelay.session.user;

import io.pinrelay.core.storage.Database;
import io.pinrelay.protocol.PasswordDigest;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Who has an account, with which password and rights. Postgres alone decides this, so any process may change it: a
 * trigger ends the login tokens, and each node's {@code AccessWatch} the connections.
 */
public final class Users {
    /** Looking first keeps a taken address from using up an id. */
    private static final String ADD = """
            insert into session.account (email, app_name, password_hash, admin, vouched)
            select $1, $2, $3, $4, $5 where not exists (select from session.account where email = $1 and app_name = $2)
            on conflict do nothing returning id
            """;

    private static final String CREDENTIALS = "select " + Credential.COLUMNS + " from session.account where ";
    /** A dashboard's document has the share token in its head, before anything that a user has written. */
    private static final String SHARES = """
            email = $1 and exists (
                select from session.dashboard d, split_part(left(document, 512), ',"settings":', 1) head
                where d.account = session.account.id and substring(head from '"shareToken":"(.*)"') = $2)
            order by id limit 1""";

    private static final String SET_PASSWORD = "update session.account set password_hash = $1 where %s returning id";
    private static final String UNCHANGED = "id = $2 and access_changed_at = $3";
    private static final String REVOKE_KEYS = "delete from session.secret where account = any($1) and kind = 'KEY'";
    private static final String CHANGE =
            "update session.account set admin = coalesce($2, admin), disabled = coalesce($3, disabled) where id = $1";

    private static final String FIRST_OWN = """
            select from session.account a
            where admin or not exists (select from session.imported where account = a.id and password_mark is not null)
            limit 1""";

    private static final String TAKE_TURN = "select pg_advisory_xact_lock(hashtextextended('session.admins', 0))";
    private static final String TWO_ADMINS =
            "select id from session.account where admin and not disabled and password_hash <> '' limit 2";

    private final Database database;
    private final Passwords passwords;

    public Users(Vertx vertx, Database database) {
        this(database, new Passwords(vertx));
    }

    private Users(Database database, Passwords passwords) {
        this.database = database;
        this.passwords = passwords;
    }

    /** Makes its queries in another pool, and shares the queue of passwords that wait to be hashed. */
    Users through(Database pool) {
        return new Users(pool, passwords);
    }

    /** Gives the new account's id. */
    public Future<Long> add(String email, String password, boolean admin) {
        UserName name = new UserName(email);
        return add(name, PasswordDigest.of(name.email(), password), admin);
    }

    /** Resets the password of the address's accounts in every app. */
    public Future<Void> resetPassword(String email, String password) {
        String address = new UserName(email).email();
        return reset(PasswordDigest.of(address, password), "email = $2", address)
                .compose(found -> found
                        ? Future.succeededFuture()
                        : Future.failedFuture(new Refusal(Status.UNKNOWN_USER, address + " has no account")));
    }

    /** Null leaves a part as it is. */
    public Future<Void> change(long account, @Nullable Boolean admin, @Nullable Boolean disabled) {
        boolean lowers = Boolean.FALSE.equals(admin) || Boolean.TRUE.equals(disabled);
        return database.transaction(transaction -> (lowers
                        ? spareLastAdmin(transaction, account)
                        : Future.succeededFuture())
                .compose(spared -> transaction.preparedQuery(CHANGE).execute(Tuple.of(account, admin, disabled)))
                .mapEmpty());
    }

    /** Refuses if no other admin can log in. Of two admins who remove each other at once, one stays. */
    public static Future<Void> spareLastAdmin(SqlClient transaction, long account) {
        return transaction
                .query(TAKE_TURN)
                .execute()
                .compose(alone -> transaction.query(TWO_ADMINS).execute())
                .compose(
                        admins -> admins.size() == 1 && admins.iterator().next().getLong("id") == account
                                ? Future.failedFuture(
                                        Refusal.taken("this is the last admin who can log in: make another first"))
                                : Future.succeededFuture());
    }

    /** The users that an import has made do not count, so that a first start after it still makes an admin. */
    public Future<Boolean> isEmpty() {
        return database.query(FIRST_OWN, Tuple.tuple()).map(rows -> rows.size() == 0);
    }

    /** Without a digest, nobody can log in until a one-time code has set one. */
    Future<Long> add(UserName name, @Nullable String digest, boolean admin) {
        return add(name, digest, admin, true);
    }

    /** For a stranger, who may have typed anybody's address. */
    Future<Long> register(UserName name, String digest) {
        return add(name, digest, false, false);
    }

    private Future<Long> add(UserName name, @Nullable String digest, boolean admin, boolean vouched) {
        if (!name.isValid()) {
            return Future.failedFuture(Refusal.illegal("that is not an e-mail address"));
        }
        return (digest == null ? Future.succeededFuture("") : passwords.hash(digest))
                .compose(hash -> database.query(ADD, Tuple.of(name.email(), name.appName(), hash, admin, vouched)))
                .map(rows -> rows.stream()
                        .findFirst()
                        .orElseThrow(
                                () -> new Refusal(Status.ALREADY_REGISTERED, name.email() + " already has an account"))
                        .getLong("id"));
    }

    /** Tells whether the account exists. */
    Future<Boolean> resetPassword(long account, String digest) {
        return reset(digest, "id = $2", account);
    }

    /** Tells whether the account still had this credential. If not, nothing is changed. */
    Future<Boolean> resetPassword(Credential old, String digest) {
        return reset(digest, UNCHANGED, old.account(), old.changed().atOffset(ZoneOffset.UTC));
    }

    /** The same for someone who has given the present password, and so keeps the API keys. */
    Future<Boolean> changePassword(Credential old, String digest) {
        return passwords
                .hash(digest)
                .compose(hash -> database.query(
                        SET_PASSWORD.formatted(UNCHANGED),
                        Tuple.of(hash, old.account(), old.changed().atOffset(ZoneOffset.UTC))))
                .map(rows -> rows.rowCount() > 0);
    }

    public Future<Optional<Credential>> credential(UserName name) {
        return database.query(CREDENTIALS + "email = $1 and app_name = $2", Tuple.of(name.email(), name.appName()))
                .map(rows -> rows.stream().findFirst().map(Credential::of));
    }

    /** Of the address's accounts, one for each app, the one that has this share token. */
    Future<Optional<Credential>> sharer(String email, String shareToken) {
        return database.query(CREDENTIALS + SHARES, Tuple.of(email, shareToken))
                .map(rows -> rows.stream().findFirst().map(Credential::of));
    }

    public Future<List<Credential>> credentials(Collection<Long> accounts) {
        return database.query(CREDENTIALS + "id = any($1)", Tuple.tuple().addArrayOfLong(accounts.toArray(Long[]::new)))
                .map(rows -> rows.stream().map(Credential::of).toList());
    }

    Database database() {
        return database;
    }

    Passwords passwords() {
        return passwords;
    }

    /**
     * A reset is how a stolen account is taken back, so the API keys go too. That takes a statement of its own, which sees
     * a key that was made while the first waited for the account's row.
     */
    private Future<Boolean> reset(String digest, String condition, Object... values) {
        return passwords
                .hash(digest)
                .compose(hash -> database.transaction(transaction -> transaction
                        .preparedQuery(SET_PASSWORD.formatted(condition))
                        .execute(Tuple.of(hash, values))
                        .map(rows -> rows.stream().map(row -> row.getLong("id")).toArray(Long[]::new))
                        .compose(accounts -> transaction
                                .preparedQuery(REVOKE_KEYS)
                                .execute(Tuple.tuple().addArrayOfLong(accounts))
                                .map(accounts.length > 0))));
    }
}
