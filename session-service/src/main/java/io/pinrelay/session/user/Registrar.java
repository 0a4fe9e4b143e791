package io.pinrelay.session.user;

import io.pinrelay.core.account.Accounts;
import io.pinrelay.core.account.User;
import io.pinrelay.core.account.UserChanges;
import io.pinrelay.protocol.PasswordDigest;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.vertx.core.Future;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** Changes users for the web API: in Postgres, and then at their homes. */
public record Registrar(Users users, Gatekeeper gatekeeper, Accounts accounts) implements UserChanges {
    @Override
    public Future<Long> add(String email, String app, @Nullable String password, boolean admin) {
        UserName name = new UserName(email, app);
        return users.add(name, password == null ? null : PasswordDigest.of(name.email(), password), admin);
    }

    @Override
    public Future<Long> register(String email, String app, String password, InetAddress from) {
        UserName name = new UserName(email, app);
        return gatekeeper.register(name, PasswordDigest.of(name.email(), password), from);
    }

    @Override
    public Future<Void> change(long account, @Nullable Boolean admin, @Nullable Boolean disabled) {
        return users.change(account, admin, disabled)
                .compose(
                        changed -> disabled == null ? Future.succeededFuture() : AccessChanged.tell(accounts, account));
    }

    @Override
    public Future<Void> confirm(User user, String password, InetAddress from) {
        return credential(user, password, from).mapEmpty();
    }

    @Override
    public Future<Void> changePassword(User user, String present, String next, InetAddress from) {
        return credential(user, present, from)
                .compose(old -> users.changePassword(old, PasswordDigest.of(user.email(), next)))
                .compose(changed ->
                        changed ? AccessChanged.tell(accounts, user.account()) : Future.failedFuture(notPresent()));
    }

    @Override
    public Future<Void> resetPassword(User user, String password) {
        return users.resetPassword(user.account(), PasswordDigest.of(user.email(), password))
                .compose(found -> found
                        ? AccessChanged.tell(accounts, user.account())
                        : Future.failedFuture(Refusal.missing("no such user")));
    }

    @Override
    public Future<Void> delete(long account) {
        return accounts.call(account, new DeleteAccount());
    }

    /** The caller's token is good, so a wrong password must not look like a login that has ended. */
    private Future<Credential> credential(User user, String password, InetAddress from) {
        return gatekeeper
                .logIn(new UserName(user.email(), user.app()), PasswordDigest.of(user.email(), password), from)
                .recover(cause -> Future.failedFuture(
                        cause instanceof Refusal refusal && refusal.status() == Status.WRONG_PASSWORD
                                ? notPresent()
                                : cause));
    }

    private static Refusal notPresent() {
        return new Refusal(Status.NOT_ALLOWED, "that is not your present password");
    }
}
