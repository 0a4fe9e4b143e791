package io.pinrelay.session.user;

import io.pinrelay.core.storage.Database;
import io.pinrelay.protocol.PasswordDigest;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.Tuple;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Who has an account, and with which password. Postgres alone decides this, so any process may change it. */
public final class Users {
    /** Looking first keeps a taken address from using up an id. */
    private static final String ADD = """
            insert into session.account (email, app_name, password_hash, admin)
            select $1, $2, $3, $4 where not exists (select from session.account where email = $1 and app_name = $2)
            on conflict do nothing returning id
            """;

    private static final String CREDENTIALS = "select id, email, app_name, password_hash from session.account where ";

    private final Database database;
    private final Passwords passwords;

    public Users(Vertx vertx, Database database) {
        this.database = database;
        this.passwords = new Passwords(vertx);
    }

    /** Gives the new account's id. */
    public Future<Long> add(String email, String password, boolean admin) {
        UserName name = new UserName(email);
        return add(name, PasswordDigest.of(name.email(), password), admin);
    }

    public Future<List<User>> list() {
        return database.query(
                        "select email, app_name, admin, created_at from session.account order by email, app_name",
                        Tuple.tuple())
                .map(rows -> rows.stream()
                        .map(row -> new User(
                                row.getString("email"),
                                row.getString("app_name"),
                                row.getBoolean("admin"),
                                row.getOffsetDateTime("created_at").toInstant()))
                        .toList());
    }

    /** Sets the password of the address's accounts in every app. */
    public Future<Void> resetPassword(String email, String password) {
        String address = new UserName(email).email();
        return passwords
                .hash(PasswordDigest.of(address, password))
                .compose(hash -> database.query(
                        "update session.account set password_hash = $2 where email = $1", Tuple.of(address, hash)))
                .compose(rows -> rows.rowCount() > 0
                        ? Future.succeededFuture()
                        : Future.failedFuture(new Refusal(Status.UNKNOWN_USER, address + " has no account")));
    }

    public Future<Boolean> isEmpty() {
        return database.query("select from session.account limit 1", Tuple.tuple())
                .map(rows -> rows.size() == 0);
    }

    Future<Long> add(UserName name, String digest, boolean admin) {
        if (!name.isValid()) {
            return Future.failedFuture(Refusal.illegal("that is not an e-mail address"));
        }
        return passwords
                .hash(digest)
                .compose(hash -> database.query(ADD, Tuple.of(name.email(), name.appName(), hash, admin)))
                .map(rows -> rows.stream()
                        .findFirst()
                        .orElseThrow(
                                () -> new Refusal(Status.ALREADY_REGISTERED, name.email() + " already has an account"))
                        .getLong("id"));
    }

    public Future<Optional<Credential>> credential(UserName name) {
        return database.query(CREDENTIALS + "email = $1 and app_name = $2", Tuple.of(name.email(), name.appName()))
                .map(rows -> rows.stream().findFirst().map(Credential::of));
    }

    public Future<List<Credential>> credentials(Collection<Long> accounts) {
        return database.query(CREDENTIALS + "id = any($1)", Tuple.tuple().addArrayOfLong(accounts.toArray(Long[]::new)))
                .map(rows -> rows.stream().map(Credential::of).toList());
    }

    Passwords passwords() {
        return passwords;
    }
}
