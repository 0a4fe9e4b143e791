package io.pinrelay.routing;

import java.util.UUID;

/** A node is its random id. The name is a label for people. */
public record NodeIdentity(UUID id, String name, String region) {}
