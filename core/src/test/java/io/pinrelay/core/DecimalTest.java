package io.pinrelay.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class DecimalTest {
    private static final String SEED = "15";
    private static final Pattern NUMBER =
            Pattern.compile("[ \t\r\n]*[+-]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+-]?[0-9]+)?[ \t\r\n]*");

    @Property(seed = SEED, tries = 20_000)
    void digitsWithAPointAnywhereAgreeWithTheJdk(
            @ForAll @IntRange(min = 1, max = 22) int digits, @ForAll Random random) {
        StringBuilder text = new StringBuilder();
        random.ints(digits, 0, 10).forEach(text::append);
        text.insert(random.nextInt(digits + 1), random.nextInt(4) == 0 ? "" : ".");
        text.insert(0, List.of("", "-", "+").get(random.nextInt(3)));

        assertParsesAs(text.toString(), Double.parseDouble(text.toString()));
    }

    @Property(seed = SEED)
    void anyDoubleAsPrintfPrintsItAgreesWithTheJdk(@ForAll Random random) {
        double value = Double.longBitsToDouble(random.nextLong());
        for (String format : List.of("%s", "%f", "%e", "%G", "%10.2f", "%+.0f\r\n")) {
            String text = String.format(Locale.ROOT, format, value);
            assertParsesAs(text, Double.isFinite(value) ? finiteOrNaN(text) : Double.NaN);
        }
    }

    @Property(seed = SEED, tries = 20_000)
    void allElseIsNaN(
            @ForAll @StringLength(max = 7) @Chars({'0', '1', '9', '.', '-', '+', 'e', 'E', ' ', '\n', '\0', 'f', 'x'})
                    String text) {
        assertParsesAs(text, NUMBER.matcher(text).matches() ? finiteOrNaN(text) : Double.NaN);
    }

    @Example
    void whatTheJdkAloneTakesForANumberIsNaN() {
        for (String text : List.of("NaN", "Infinity", "-inf", "1e999", "1f", "1d", "0x1p3", "1,5", "1\0" + "2", "٣")) {
            assertParsesAs(text, Double.NaN);
        }
    }

    @Example
    void theLongestPrintedDoubleIsANumberAndAFloodOfDigitsIsNot() {
        assertParsesAs(String.format(Locale.ROOT, "%f", -Double.MAX_VALUE), -Double.MAX_VALUE);
        assertParsesAs("0." + "1".repeat(1_000), Double.NaN);
    }

    private static double finiteOrNaN(String text) {
        double value = Double.parseDouble(text);
        return Double.isFinite(value) ? value : Double.NaN;
    }

    /** Bit for bit, and among digits that are not its own. */
    private static void assertParsesAs(String text, double expected) {
        byte[] bytes = ("7" + text + "7").getBytes(UTF_8);
        assertThat(Double.toHexString(Decimal.parse(bytes, 1, bytes.length - 2)))
                .as(text)
                .isEqualTo(Double.toHexString(expected));
    }
}
