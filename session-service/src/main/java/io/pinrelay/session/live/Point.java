package io.pinrelay.session.live;

/** A point of a chart, at an epoch millisecond. */
public record Point(long time, double value) {}
