package io.pinrelay.core.placement;

/** One stay of an account on one node. Each stay has a higher epoch than the last. */
public record Tenure(long account, long epoch) {}
