package io.pinrelay.job.store;

import io.pinrelay.job.http.Url;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where an account's pushes go: the URL of an ntfy topic, and the access token if it needs one. */
public record NtfyAddress(String url, @Nullable String token) {
    private static final int LENGTH = 1000;
    private static final String STORE = """
            insert into job.ntfy select $1::bigint, $2::text, $3::text
            where not exists (select from job.forgotten_among(array[$1::bigint]))
            on conflict (account) do update set url = $2, token = $3
            """;

    /** Throws an {@link IllegalArgumentException} whose message is for the user. */
    public static NtfyAddress parse(String url, @Nullable String token) {
        // The web app's address bar shows a topic with or without the last slash.
        String topic = url.strip().replaceFirst("/$", "");
        if (topic.length() > LENGTH
                || !topic.matches("(?i)https?://\\P{C}+")
                || !Url.parse(topic).path().matches(".*/[\\w-]{1,64}")) {
            throw new IllegalArgumentException("expected a topic's URL, such as https://ntfy.example.com/my-topic;"
                    + " a topic has up to 64 of A-Z, a-z, 0-9, - and _");
        }
        String key = token == null ? "" : token.strip();
        if (key.length() > LENGTH || !key.matches("\\p{Graph}*")) {
            throw new IllegalArgumentException("expected an access token, which is one word such as tk_…");
        }
        return new NtfyAddress(topic, key.isEmpty() ? null : key);
    }

    static @Nullable NtfyAddress of(Row row) {
        String url = row.getString("url");
        return url == null ? null : new NtfyAddress(url, row.getString("token"));
    }

    public static Future<Optional<NtfyAddress>> read(Sql sql, long account) {
        return sql.query("select url, token from job.ntfy where account = $1", Tuple.of(account))
                .map(rows -> rows.stream().findFirst().map(NtfyAddress::of));
    }

    /** Tells whether the account had one. */
    public static Future<Boolean> remove(Sql sql, long account) {
        return sql.query("delete from job.ntfy where account = $1", Tuple.of(account))
                .map(rows -> rows.rowCount() > 0);
    }

    public Future<Void> store(Sql sql, long account) {
        return sql.query(STORE, Tuple.of(account, url, token)).mapEmpty();
    }

    /** The topic, which its owner needs in order to subscribe, without a password, a token or a query. */
    public String topic() {
        Url parsed = Url.parse(url);
        return parsed.origin() + parsed.path();
    }

    @Override
    public String toString() {
        return Url.parse(url).origin();
    }
}
