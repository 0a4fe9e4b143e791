package io.pinrelay.session.user;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.SessionSettings;
import io.vertx.core.Future;
import java.net.InetAddress;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Lets strangers register and log in, at a rate that makes guessing useless. Thread-safe. */
public final class Gatekeeper {
    private static final int FREE_FAILURES = 10;
    private static final int SECONDS_PER_FAILURE = 30;
    private static final int RESETS_AN_HOUR_BY_ADDRESS = 20;

    /** Anyone may ask, and these mails count towards those that the account may send for its alarms. */
    private static final int RESETS_A_DAY_OF_ACCOUNT = 3;

    private final Users users;
    private final boolean openRegistration;
    private final Throttle signups;
    private final Throttle failures;
    private final Throttle resetsBy;
    private final Throttle resetsOf;

    /** The accounts in memory, which can log in while Postgres is away. */
    private final Map<UserName, Credential> inMemory = new ConcurrentHashMap<>();

    /** Names that have passed through, so that they find their home while Postgres is away. */
    private final Cache<UserName, Long> seen =
            Caffeine.newBuilder().maximumSize(20_000).executor(Runnable::run).build();

    public Gatekeeper(Users users, SessionSettings settings, InstantSource clock) {
        this.users = users;
        openRegistration = settings.openRegistration();
        signups = Throttle.hourly(settings.signupRate(), clock);
        failures = new Throttle(FREE_FAILURES, 1.0 / SECONDS_PER_FAILURE, clock);
        resetsBy = Throttle.hourly(RESETS_AN_HOUR_BY_ADDRESS, clock);
        resetsOf = new Throttle(RESETS_A_DAY_OF_ACCOUNT, RESETS_A_DAY_OF_ACCOUNT / 86_400.0, clock);
    }

    public void remember(Credential credential) {
        inMemory.put(credential.name(), credential);
    }

    public void forget(UserName name) {
        inMemory.remove(name);
    }

    public Future<Long> register(UserName name, String digest, InetAddress from) {
        if (!name.isValid() || digest.isEmpty()) {
            throw Refusal.illegal("not an address and a password");
        }
        if (!openRegistration) {
            throw new Refusal(Status.NOT_ALLOWED, "registration is closed: ask an admin for an account");
        }
        if (!signups.tryTake(network(from))) {
            throw new Refusal(Status.NOT_ALLOWED, Refusal.Kind.LIMIT, "too many registrations from this address");
        }
        return users.register(name, digest);
    }

    /** Keeps a stranger from filling a mailbox with codes. */
    void countReset(UserName name, InetAddress from) {
        if (!resetsBy.tryTake(network(from)) || !resetsOf.tryTake(name.email())) {
            throw new Refusal(Status.QUOTA_EXCEEDED, "too many requests for a new password: try again later");
        }
    }

    /** Where a login is to go, given the {@link #credential} of its name. */
    public Future<Long> accountOf(UserName name, Future<Credential> credential) {
        return credential
                .onSuccess(found -> seen.put(found.name(), found.account()))
                .map(Credential::account)
                .recover(cause -> {
                    Long account = cause instanceof Refusal ? null : seen.getIfPresent(name);
                    return account != null ? Future.succeededFuture(account) : Future.failedFuture(cause);
                });
    }

    /** A guest names no app, so the token tells which account is meant. While Postgres is away, it is the usual app's. */
    public Future<Long> accountSharing(String email, String shareToken) {
        UserName usual = new UserName(email);
        return accountOf(
                usual,
                users.sharer(usual.email(), shareToken)
                        .compose(
                                found -> Future.succeededFuture(found.orElseThrow(Gatekeeper::unknownUser)),
                                cause -> recall(usual, cause)));
    }

    /** Failures count per account and address, so nobody locks out a neighbour, or the owner from elsewhere. */
    public Future<Credential> logIn(Credential credential, String digest, InetAddress from) {
        return users.passwords().queue(() -> check(credential, digest, from));
    }

    Future<Credential> logIn(UserName name, String digest, InetAddress from) {
        return credential(name).compose(credential -> logIn(credential, digest, from));
    }

    /** Refuses a name that has no account. */
    public Future<Credential> credential(UserName name) {
        return users.credential(name)
                .compose(
                        stored -> {
                            Credential current = stored.orElseThrow(Gatekeeper::unknownUser);
                            inMemory.replace(name, current);
                            return Future.succeededFuture(current);
                        },
                        cause -> recall(name, cause));
    }

    /** The password thread takes guesses one by one, so those made at once are counted as well. */
    private Credential check(Credential credential, String digest, InetAddress from) {
        if (credential.passwordHash().equals(ImportedPasswords.PENDING)) {
            throw new Refusal(Status.SERVER_ERROR, "the account is being imported: try again in a few minutes");
        }
        String guesser = credential.account() + "@" + network(from);
        if (!failures.allows(guesser)) {
            throw new Refusal(Status.QUOTA_EXCEEDED, "too many wrong passwords");
        }
        if (credential.passwordHash().isEmpty() || !Passwords.matches(digest, credential.passwordHash())) {
            failures.count(guesser);
            throw new Refusal(Status.WRONG_PASSWORD, "wrong password");
        }
        if (credential.disabled()) {
            throw new Refusal(Status.NOT_ALLOWED, "the account is disabled");
        }
        return credential;
    }

    private Future<Credential> recall(UserName name, Throwable outage) {
        Credential known = inMemory.get(name);
        return known != null ? Future.succeededFuture(known) : Future.failedFuture(outage);
    }

    private static Refusal unknownUser() {
        return new Refusal(Status.UNKNOWN_USER, "no such user");
    }

    /** An IPv6 customer has a whole /64, so that counts as one address. */
    private static String network(InetAddress address) {
        byte[] bytes = address.getAddress();
        return HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, 8));
    }
}
