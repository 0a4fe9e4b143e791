package io.pinrelay.core.account;

import java.util.List;

/** Asks for the account's connections. */
public record ListConnections() implements Call<List<LiveConnection>> {}
