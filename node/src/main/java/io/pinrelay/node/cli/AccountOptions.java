package io.pinrelay.node.cli;

import io.pinrelay.core.storage.Database;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.user.Credential;
import io.pinrelay.session.user.UserName;
import io.pinrelay.session.user.Users;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import picocli.CommandLine.Option;

/** Finds the account that an address names. */
final class AccountOptions {
    @Option(names = "--app", paramLabel = "NAME", description = "The account's app, as user list shows it.")
    private String app = "";

    Future<Credential> find(Vertx vertx, Database database, String email) {
        UserName name = new UserName(email, app);
        return new Users(vertx, database)
                .credential(name)
                .map(found ->
                        found.orElseThrow(() -> new Refusal(Status.UNKNOWN_USER, name.email() + " has no account")));
    }
}
