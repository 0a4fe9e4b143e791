package io.pinrelay.core.account;

/** The user who makes a request of the web API. */
public record Caller(long account, String email, boolean admin) {}
