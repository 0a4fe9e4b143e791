package io.pinrelay.session.user;

import io.pinrelay.core.account.User;
import io.pinrelay.core.account.UserDirectory;
import io.pinrelay.core.storage.Database;
import io.pinrelay.protocol.Refusal;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.util.List;
import java.util.Locale;

/** Reads users from the account table. A page is one stretch of an index, however many accounts there are. */
public record UserList(Database database) implements UserDirectory {
    private static final String USERS = """
            select id, email, app_name, admin, disabled, password_hash = '' as invited, created_at
            from session.account where
            """;

    private static final String PAGE = USERS + """
            %s and (email collate "C", app_name collate "C") > ($2, $3)
            order by email collate "C", app_name collate "C" limit $4
            """;

    /** No address has the last character of Unicode. */
    private static final String BY_START =
            PAGE.formatted("email collate \"C\" < $1 || chr(1114111) and left(email, length($1)) = $1");

    private static final String BY_DOMAIN = PAGE.formatted("split_part(email, '@', 2) = $1");

    @Override
    public Future<User> find(String email, String app) {
        UserName name = new UserName(email, app);
        return one("email = $1 and app_name = $2", Tuple.of(name.email(), name.appName()));
    }

    @Override
    public Future<User> find(long account) {
        return one("id = $1", Tuple.of(account));
    }

    @Override
    public Future<List<User>> page(String search, String afterEmail, String afterApp, int most) {
        String wanted = search.strip().toLowerCase(Locale.ROOT);
        return wanted.startsWith("@")
                ? read(BY_DOMAIN, Tuple.of(wanted.substring(1), afterEmail, afterApp, (long) most))
                : read(BY_START, Tuple.of(wanted, afterEmail.isEmpty() ? wanted : afterEmail, afterApp, (long) most));
    }

    private Future<User> one(String condition, Tuple values) {
        return read(USERS + condition, values)
                .map(users -> users.stream().findFirst().orElseThrow(() -> Refusal.missing("no such user")));
    }

    private Future<List<User>> read(String sql, Tuple values) {
        return database.query(sql, values)
                .map(rows -> rows.stream().map(UserList::user).toList());
    }

    private static User user(Row row) {
        return new User(
                row.getLong("id"),
                row.getString("email"),
                row.getString("app_name"),
                row.getBoolean("admin"),
                row.getBoolean("disabled"),
                row.getBoolean("invited"),
                row.getOffsetDateTime("created_at").toInstant());
    }
}
