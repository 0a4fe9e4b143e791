package io.pinrelay.session.http;

import io.pinrelay.core.account.Accounts;
import io.pinrelay.core.account.Call;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.login.Moves;
import io.pinrelay.session.store.TokenDirectory;
import io.vertx.core.Future;

/** Takes a call to the account that has a token, on whichever node it lives. */
record Homes(TokenDirectory tokens, Accounts accounts) {
    <A> Future<A> call(String token, Call<A> call) {
        return call(fresh -> tokens.accountOf(token, fresh), call);
    }

    <A> Future<A> callByHash(String tokenHash, Call<A> call) {
        return call(fresh -> tokens.accountOfHash(tokenHash, fresh), call);
    }

    /** Only Postgres may call a token invalid. A call is made again only to another account, so no write is repeated. */
    private <A> Future<A> call(Moves.Attempt<Long> lookUp, Call<A> call) {
        return lookUp.make(false)
                .compose(hint -> accounts.call(hint, call).recover(failure -> {
                    if (!castsDoubt(failure)) {
                        return Future.failedFuture(failure);
                    }
                    return lookUp.make(true)
                            .compose(account ->
                                    account.equals(hint) ? Future.failedFuture(failure) : accounts.call(account, call));
                }));
    }

    /** The account does not know the token, or it may not exist. */
    private static boolean castsDoubt(Throwable failure) {
        return !(failure instanceof Refusal refusal)
                || refusal.status() == Status.SERVER_ERROR
                || refusal.status() == Status.UNKNOWN_USER;
    }
}
