package io.pinrelay.chaos;

import io.pinrelay.protocol.Pin;

/** Each reading is a power of two that its pin gets only once, so a rollup's sum tells exactly which readings are in it. */
final class Readings {
    static final int PINS = 240;

    /** A double holds their sum exactly. */
    static final int MOST = PINS * 52;

    private static final int FIRST_PIN = 10;

    private Readings() {}

    static Pin pin(int reading) {
        return Pin.of(Pin.Type.VIRTUAL, FIRST_PIN + reading % PINS);
    }

    static long value(int reading) {
        return 1L << (reading / PINS);
    }
}
