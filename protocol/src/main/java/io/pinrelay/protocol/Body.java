package io.pinrelay.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * A cursor over the fields of a body, which are separated by zero bytes. Reading a field moves past it, and what is
 * left is a value. A decoder reuses its body for the next frame, so a handler copies what it wants to keep.
 */
public final class Body {
    private static final int MAX_DIGITS = 10;

    private byte[] bytes;
    private int position;
    private int end;
    private boolean exhausted;

    public Body(byte[] bytes) {
        this.bytes = bytes;
        reset(bytes, 0, bytes.length);
    }

    public static Body of(String text) {
        return new Body(text.getBytes(UTF_8));
    }

    /** Becomes a cursor over these bytes, which are not copied. */
    public Body reset(byte[] content, int offset, int length) {
        bytes = content;
        position = offset;
        end = offset + length;
        exhausted = length == 0;
        return this;
    }

    /** The bytes behind the cursor; those not yet read start at {@link #position()}. */
    public byte[] array() {
        return bytes;
    }

    public int position() {
        return position;
    }

    public int remaining() {
        return end - position;
    }

    /** Whether another field follows, if only an empty one. */
    public boolean hasField() {
        return !exhausted;
    }

    /** How many fields are unread. */
    public int fieldCount() {
        int count = exhausted ? 0 : 1;
        for (int at = position; at < end; at++) {
            count += bytes[at] == 0 ? 1 : 0;
        }
        return count;
    }

    /** The unread byte at this offset, or -1 past the end. */
    public int peek(int offset) {
        return offset < remaining() ? bytes[position + offset] & 0xFF : -1;
    }

    /** Whether the last field read ended at a dash, as the first half of {@code dashboard-target} does. */
    public boolean followsDash() {
        return !exhausted && position > 0 && bytes[position - 1] == '-';
    }

    public void skip() {
        moveBeyond(fieldEnd());
    }

    public String text() {
        int fieldEnd = fieldEnd();
        String text = new String(bytes, position, fieldEnd - position, UTF_8);
        moveBeyond(fieldEnd);
        return text;
    }

    /** The next field as a whole number. */
    public int number() {
        return numberUpTo(0);
    }

    /** The next field as a whole number, or the part of it before a dash. */
    public int numberBeforeDash() {
        return numberUpTo('-');
    }

    /** The same, without moving past it. */
    public int peekNumberBeforeDash() {
        int start = position;
        int number = numberBeforeDash();
        position = start;
        exhausted = false;
        return number;
    }

    /** Whether the next field is the operation {@code vw}, {@code dw} or {@code aw}, or another that ends so. */
    public boolean isWrite() {
        return peek(1) == 'w' && peek(2) <= 0;
    }

    /** Reads an operation and its pin, {@code vw·1}. */
    public Pin pin() {
        Pin.Type type = Pin.Type.of(peek(0));
        skip();
        return Pin.of(type, number());
    }

    /** A body at the same place that outlasts the frame. */
    public Body copy() {
        Body copy = new Body(Arrays.copyOf(bytes, end));
        copy.position = position;
        copy.exhausted = exhausted;
        return copy;
    }

    /** A copy of all that is unread. */
    public byte[] rest() {
        return Arrays.copyOfRange(bytes, position, end);
    }

    public String restAsText() {
        return new String(bytes, position, remaining(), UTF_8);
    }

    private int numberUpTo(int stop) {
        boolean negative = peek(0) == '-';
        int first = negative ? position + 1 : position;
        int at = first;
        long value = 0;
        for (; at < end && bytes[at] != 0 && bytes[at] != stop; at++) {
            int digit = bytes[at] - '0';
            if (digit < 0 || digit > 9 || at - first == MAX_DIGITS) {
                throw Refusal.illegal("not a number");
            }
            value = value * 10 + digit;
        }
        if (at == first || value > Integer.MAX_VALUE) {
            throw Refusal.illegal("not a number");
        }
        moveBeyond(at);
        return (int) (negative ? -value : value);
    }

    private int fieldEnd() {
        if (exhausted) {
            throw Refusal.illegal("a field is missing");
        }
        int at = position;
        while (at < end && bytes[at] != 0) {
            at++;
        }
        return at;
    }

    private void moveBeyond(int fieldEnd) {
        exhausted = fieldEnd == end;
        position = exhausted ? end : fieldEnd + 1;
    }
}
