package io.pinrelay.core.history;

/** The series with ids from {@code first} to {@code last}, both included. */
public record SeriesRange(long first, long last) {}
