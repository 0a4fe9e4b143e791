package io.pinrelay.core.account;

import java.util.List;

/** Asks for the account's connections: its apps, and then its devices. */
public record ListConnections() implements Call<List<Connection>> {}
