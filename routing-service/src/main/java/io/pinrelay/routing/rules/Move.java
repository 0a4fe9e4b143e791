package io.pinrelay.routing.rules;

import java.util.UUID;

/** A compare-and-set: it happens only if the account is still in the epoch that was read, and the node is still up. */
public record Move(Home from, UUID to) {}
