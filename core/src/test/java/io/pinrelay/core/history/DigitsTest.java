package io.pinrelay.core.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class DigitsTest {
    @Test
    void theShortWayGivesTheSameDigitsAsTheLong() {
        Random random = new Random(1);
        DoubleStream edges = DoubleStream.of(
                0, -0.0, 0.001, 0.0009, 0.0011, 0.1 + 0.2, 9_999_999.9999, 1e7, -1e300, Double.MIN_VALUE, Double.NaN);
        DoubleStream readings = DoubleStream.generate(
                        () -> (random.nextLong() >> random.nextInt(20, 64)) / Math.pow(10, random.nextInt(8)))
                .limit(20_000);
        DoubleStream.concat(edges, readings)
                .forEach(number -> assertThat(
                                Digits.append(new StringBuilder(), number).toString())
                        .isEqualTo(NumberOutput.toString(number, true)));
    }
}
