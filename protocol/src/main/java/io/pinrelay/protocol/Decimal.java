package io.pinrelay.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.stream.DoubleStream;

/** Tells a reading from other values and parses it, without the string or the exception that the JDK would make. */
public final class Decimal {
    /** Up to this many digits are exact in a double, and so is their quotient by a power of ten after rounding. */
    private static final int EXACT_DIGITS = 15;

    /** Room for the largest double as {@code %f} prints it. */
    private static final int LONGEST = 320;

    private static final double[] POWERS_OF_TEN =
            DoubleStream.iterate(1, power -> power * 10).limit(EXACT_DIGITS + 1).toArray();

    private Decimal() {}

    /** The finite number in these bytes, or NaN. White space around it is allowed: firmware pads and ends lines. */
    public static double parse(byte[] bytes, int offset, int length) {
        int start = offset;
        int end = offset + length;
        while (start < end && isSpace(bytes[start])) {
            start++;
        }
        while (start < end && isSpace(bytes[end - 1])) {
            end--;
        }
        if (end - start > LONGEST) {
            return Double.NaN;
        }
        int at = skipSign(bytes, start, end);
        long mantissa = 0;
        int digits = 0;
        int point = -1;
        for (; at < end; at++) {
            if (isDigit(bytes[at])) {
                mantissa = mantissa * 10 + (bytes[at] - '0');
                digits++;
            } else if (bytes[at] == '.' && point < 0) {
                point = digits;
            } else {
                break;
            }
        }
        if (digits == 0 || (at < end && !isExponent(bytes, at, end))) {
            return Double.NaN;
        }
        if (at < end || digits > EXACT_DIGITS) {
            double value = Double.parseDouble(new String(bytes, start, end - start, US_ASCII));
            return Double.isFinite(value) ? value : Double.NaN;
        }
        double magnitude = point < 0 ? (double) mantissa : mantissa / POWERS_OF_TEN[digits - point];
        return bytes[start] == '-' ? -magnitude : magnitude;
    }

    private static boolean isExponent(byte[] bytes, int start, int end) {
        int first = skipSign(bytes, start + 1, end);
        int at = first;
        while (at < end && isDigit(bytes[at])) {
            at++;
        }
        return (bytes[start] == 'e' || bytes[start] == 'E') && at > first && at == end;
    }

    private static int skipSign(byte[] bytes, int at, int end) {
        return at < end && (bytes[at] == '-' || bytes[at] == '+') ? at + 1 : at;
    }

    private static boolean isDigit(byte b) {
        return b >= '0' && b <= '9';
    }

    private static boolean isSpace(byte b) {
        return b == ' ' || b == '\r' || b == '\n' || b == '\t';
    }
}
