package io.pinrelay.session.user;

import io.pinrelay.core.account.Accounts;
import io.pinrelay.core.account.PasswordCodes;
import io.pinrelay.core.account.User;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.Jobs;
import io.pinrelay.core.storage.Database;
import io.pinrelay.protocol.PasswordDigest;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.user.Secrets.Issued;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;
import java.net.InetAddress;
import java.time.InstantSource;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives out one-time codes and takes them back for a password. All of an account's codes end with its next password.
 *
 * @param site where links lead, if the settings name the server. A stranger's word for it is never taken, or a link in
 *     our mail could carry a user's code to the stranger
 */
public record Recovery(
        Users users,
        Gatekeeper gatekeeper,
        Accounts accounts,
        Jobs jobs,
        @Nullable String site,
        InstantSource clock) implements PasswordCodes {
    private static final String HOLDER = "select " + Credential.COLUMNS + " from session.account where id = "
            + "(select account from session.secret where hash = $1 and kind = 'CODE' and expires_at > $2)";

    /** Makes its queries in another pool, and links to this site. */
    public Recovery through(Database pool, @Nullable String linkedSite) {
        return new Recovery(users.through(pool), gatekeeper, accounts, jobs, linkedSite, clock);
    }

    @Override
    public Future<Code> issue(User user, String reached) {
        String base = Objects.requireNonNullElse(site, reached);
        Occasion occasion = user.invited() ? Occasion.INVITATION : Occasion.RESET;
        return holder(new UserName(user.email(), user.app()))
                .compose(holder -> issue(holder, occasion)
                        .compose(code -> mail(holder, occasion, code, base)
                                .map(mailed -> new Code(code.secret(), link(base, code), code.expires(), mailed))));
    }

    /** The answer is the same whether or not the address has an account. */
    @Override
    public Future<Void> request(String email, String app, InetAddress from) {
        UserName name = new UserName(email, app);
        admit(name, from);
        return mailTo(name)
                .recover(cause -> cause instanceof Refusal ? Future.succeededFuture() : Future.failedFuture(cause));
    }

    /** For an app, which is told if the address has no account. */
    public Future<Void> request(UserName name, InetAddress from) {
        admit(name, from);
        return mailTo(name);
    }

    @Override
    public Future<User> redeem(String code, String password, InetAddress from) {
        return redeem(code, email -> PasswordDigest.of(email, password), from)
                .compose(holder -> new UserList(users.database()).find(holder.account()));
    }

    /** Sets the password to the digest that the function gives for the holder's address. */
    public Future<Credential> redeem(String code, UnaryOperator<String> digest, InetAddress from) {
        return verify(code).compose(holder -> {
            String email = holder.name().email();
            String label = User.label(email, holder.name().appName());
            return users.resetPassword(holder, digest.apply(email))
                    .compose(replaced ->
                            replaced ? AccessChanged.tell(accounts, holder.account()) : Future.failedFuture(badCode()))
                    .compose(told -> new AuditTable(users.database(), clock).add(label, from, "password.redeem", label))
                    .map(holder);
        });
    }

    /** Tells whose code it is, without using it up. */
    public Future<Credential> verify(String code) {
        return users.database()
                .query(HOLDER, Tuple.of(Secret.hash(code.strip()), clock.millis()))
                .map(rows -> Credential.of(rows.stream().findFirst().orElseThrow(Recovery::badCode)));
    }

    private void admit(UserName name, InetAddress from) {
        if (!name.isValid()) {
            throw Refusal.illegal("that is not an e-mail address");
        } else if (!jobs.sendsMail()) {
            throw new Refusal(Status.NOT_ALLOWED, "this server sends no mail: ask an admin to reset your password");
        }
        gatekeeper.countReset(name, from);
    }

    private Future<Void> mailTo(UserName name) {
        return holder(name)
                .compose(holder ->
                        issue(holder, Occasion.REQUEST).compose(code -> mail(holder, Occasion.REQUEST, code, site)))
                .compose(mailed -> mailed
                        ? Future.succeededFuture()
                        : Future.failedFuture(new Refusal(Status.QUOTA_EXCEEDED, "the account has had today's mail")));
    }

    private Future<Credential> holder(UserName name) {
        return users.credential(name).map(found -> found.orElseThrow(() -> Refusal.missing("no such user")));
    }

    private Future<Issued> issue(Credential holder, Occasion occasion) {
        return new Secrets(users.database(), clock)
                .issue(holder, Secret.CODE, occasion.life())
                .map(issued -> issued.orElseThrow(() -> Refusal.taken("the account is disabled")));
    }

    /** Tells whether it was queued. */
    private Future<Boolean> mail(Credential holder, Occasion occasion, Issued code, @Nullable String base) {
        if (!jobs.sendsMail()) {
            return Future.succeededFuture(false);
        }
        Job job = occasion.mail(holder, code.secret(), base == null ? null : link(base, code), clock.millis());
        return jobs.submit(job).map(receipt -> receipt == Jobs.Receipt.QUEUED);
    }

    private static String link(String base, Issued code) {
        return base + PAGE + "/" + code.secret();
    }

    private static Refusal badCode() {
        return new Refusal(Status.NOT_ALLOWED, "the code is wrong, used or too old");
    }
}
