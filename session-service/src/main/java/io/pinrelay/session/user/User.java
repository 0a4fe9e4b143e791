package io.pinrelay.session.user;

import java.time.Instant;

/** An account as an operator sees it. */
public record User(String email, String appName, boolean admin, Instant createdAt) {}
