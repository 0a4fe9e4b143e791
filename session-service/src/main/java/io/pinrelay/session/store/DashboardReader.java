package io.pinrelay.session.store;

import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.storage.Database;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.user.UserName;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;
import java.util.List;
import java.util.stream.Stream;

/** Looks at an account's dashboards without claiming it. Edits are stored before they are confirmed, so none is missing. */
public final class DashboardReader {
    private static final String READ = """
            select array(select document from session.dashboard where account = a.id order by position)
            from session.account a where email = $1 and app_name = $2
            """;

    private DashboardReader() {}

    public static Future<List<Dashboard>> read(Database database, UserName name) {
        return database.query(READ, Tuple.of(name.email(), name.appName()))
                .map(rows -> rows.stream()
                        .findFirst()
                        .orElseThrow(() -> new Refusal(Status.UNKNOWN_USER, name.email() + " has no account")))
                .map(account -> Stream.of(account.getArrayOfStrings(0))
                        .map(DashboardDocument::read)
                        .toList());
    }
}
