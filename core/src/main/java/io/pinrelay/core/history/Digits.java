package io.pinrelay.core.history;

import com.fasterxml.jackson.core.io.NumberOutput;

/** Writes the numbers of an export, which is most of what an export costs. */
public final class Digits {
    private static final int SCALE = 10_000;

    private Digits() {}

    /** Appends the shortest digits that read back as this number, in the form of {@link Double#toString}. */
    public static StringBuilder append(StringBuilder text, double number) {
        double size = Math.abs(number);
        long scaled = Math.round(size * SCALE);
        if (size < 1e-3 || size >= 1e7 || (double) scaled / SCALE != size) {
            return text.append(NumberOutput.toString(number, true));
        }
        // Firmware prints few decimals, and those take no search for the shortest.
        text.append(number < 0 ? "-" : "").append(scaled / SCALE).append('.');
        int rest = (int) (scaled % SCALE);
        do {
            rest *= 10;
            text.append((char) ('0' + rest / SCALE));
            rest %= SCALE;
        } while (rest != 0);
        return text;
    }
}
