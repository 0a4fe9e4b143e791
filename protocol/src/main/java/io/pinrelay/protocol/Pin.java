package io.pinrelay.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.stream.IntStream;

/** One pin of a device. There is one instance of each, so naming a pin allocates nothing. */
public final class Pin {
    public static final int MAX_NUMBER = 255;

    /** How many pins a device has. */
    public static final int COUNT = Type.values().length * (MAX_NUMBER + 1);

    /** Every {@link #index()} fits in this many bits. */
    public static final int INDEX_BITS = 10;

    /** The order is part of the stored format, through {@link Pin#index()}. */
    public enum Type {
        VIRTUAL('v', 0),
        DIGITAL('d', 1),
        ANALOG('a', 2);

        private final char letter;
        private final int firstIndex;

        Type(char letter, int position) {
            this.letter = letter;
            this.firstIndex = position * (MAX_NUMBER + 1);
        }

        public static Type of(int letter) {
            return switch (letter) {
                case 'v', 'V' -> VIRTUAL;
                case 'd', 'D' -> DIGITAL;
                case 'a', 'A' -> ANALOG;
                default -> throw Refusal.illegal("a pin is virtual, digital or analog");
            };
        }
    }

    private static final Pin[] ALL = Arrays.stream(Type.values())
            .flatMap(type -> IntStream.rangeClosed(0, MAX_NUMBER).mapToObj(number -> new Pin(type, number)))
            .toArray(Pin[]::new);

    private final Type type;
    private final int number;
    private final byte[] writePrefix;

    private Pin(Type type, int number) {
        this.type = type;
        this.number = number;
        this.writePrefix = (operation('w') + '\0').getBytes(US_ASCII);
    }

    public static Pin of(Type type, int number) {
        if (number < 0 || number > MAX_NUMBER) {
            throw Refusal.illegal("a pin number is 0 to 255");
        }
        return ALL[type.firstIndex + number];
    }

    /** The pin with a name such as {@code V1} or {@code d13}. */
    public static Pin named(String name) {
        return of(
                Type.of(name.isEmpty() ? 0 : name.charAt(0)),
                Body.of(name.substring(1)).number());
    }

    public static Pin ofIndex(int index) {
        return ALL[index];
    }

    public Type type() {
        return type;
    }

    public int number() {
        return number;
    }

    /** A number that is unique among a device's pins. It is stored, so it never changes. */
    public int index() {
        return type.firstIndex + number;
    }

    /** The start of a write's body, {@code vw·1·}. Shared: do not change it. */
    public byte[] writePrefix() {
        return writePrefix;
    }

    /** The body of a write of this value. */
    public byte[] write(byte[] value) {
        byte[] write = Arrays.copyOf(writePrefix, writePrefix.length + value.length);
        System.arraycopy(value, 0, write, writePrefix.length, value.length);
        return write;
    }

    /** An operation on this pin, such as {@code vr·1} for the verb {@code r}. */
    public String operation(char verb) {
        return "" + type.letter + verb + '\0' + number;
    }

    @Override
    public String toString() {
        return type.name().substring(0, 1) + number;
    }
}
