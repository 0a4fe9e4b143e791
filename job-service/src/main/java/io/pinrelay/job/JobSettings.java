package io.pinrelay.job;

/** What the built-in workers need. */
public record JobSettings() {}
