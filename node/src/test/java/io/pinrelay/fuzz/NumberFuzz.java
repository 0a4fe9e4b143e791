package io.pinrelay.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.Decimal;
import java.util.regex.Pattern;

/** A reading is what the JDK makes of it, and anything else is none. */
public final class NumberFuzz {
    private static final Pattern NUMBER =
            Pattern.compile("[ \\t\\r\\n]*[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?[ \\t\\r\\n]*");

    private NumberFuzz() {}

    public static void fuzzerTestOneInput(byte[] bytes) {
        String text = new String(bytes, ISO_8859_1);
        if (text.length() <= 320) {
            double expected = NUMBER.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
            assertThat(Double.valueOf(Decimal.parse(bytes, 0, bytes.length)))
                    .isEqualTo(Double.valueOf(Double.isFinite(expected) ? expected : Double.NaN));
        }
    }
}
