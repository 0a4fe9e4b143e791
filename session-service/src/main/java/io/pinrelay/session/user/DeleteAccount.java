package io.pinrelay.session.user;

import io.pinrelay.core.account.Call;

/** Has the home delete the account, and all that it owns. */
public record DeleteAccount() implements Call<Void> {}
