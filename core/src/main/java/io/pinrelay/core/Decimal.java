package io.pinrelay.core;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;

/** Tells a reading from other values and parses it, without the string or the exception that the JDK would make. */
public final class Decimal {
    /** Room for the largest double as {@code %f} prints it. */
    private static final int LONGEST = 320;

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
        if (end - start > LONGEST || !isDecimal(bytes, start, end)) {
            return Double.NaN;
        }
        double value = JavaDoubleParser.parseDouble(bytes, start, end - start);
        return Double.isFinite(value) ? value : Double.NaN;
    }

    /** The parser would throw for other text, and takes Java's own forms too, such as {@code 1f} and {@code 0x1p3}. */
    private static boolean isDecimal(byte[] bytes, int start, int end) {
        int first = skipSign(bytes, start, end);
        int at = skipDigits(bytes, first, end);
        int points = 0;
        if (at < end && bytes[at] == '.') {
            points = 1;
            at = skipDigits(bytes, at + 1, end);
        }
        return at - first > points && (at == end || isExponent(bytes, at, end));
    }

    private static boolean isExponent(byte[] bytes, int start, int end) {
        int first = skipSign(bytes, start + 1, end);
        return (bytes[start] == 'e' || bytes[start] == 'E') && first < end && skipDigits(bytes, first, end) == end;
    }

    private static int skipDigits(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        return at;
    }

    private static int skipSign(byte[] bytes, int at, int end) {
        return at < end && (bytes[at] == '-' || bytes[at] == '+') ? at + 1 : at;
    }

    private static boolean isSpace(byte b) {
        return b == ' ' || b == '\r' || b == '\n' || b == '\t';
    }
}
