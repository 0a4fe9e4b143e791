package io.pinrelay.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.telemetry.proto.Rows;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RowsCodecTest {
    private final Random random = new Random(1);

    @Test
    void theColumnsAreThoseThatTheSchemaDescribes() {
        Tally two = new Tally().reset(5, 10, 1_000);
        two.add(20, 1_001);
        two.account = 4;

        Rows rows = RowsCodec.encode(List.of(new Tally().reset(8, 1.5, 2_000), two));

        assertThat(rows)
                .isEqualTo(Rows.newBuilder()
                        .addAllSeriesDelta(List.of(8L, -3L))
                        .addAllLastTimeDelta(List.of(2_000L, -999L))
                        .addAllCount(List.of(1L, 2L))
                        .addAllLast(List.of(1.5, 20.0))
                        .addSum(30)
                        .addMin(10)
                        .addMax(20)
                        .addAllAccountDelta(List.of(0L, 4L))
                        .build());
    }

    @Test
    void anyTalliesReadBack() {
        for (int size : List.of(0, 1, 13, 200)) {
            List<Tally> tallies = Stream.generate(this::randomTally).limit(size).toList();

            assertThat(RowsCodec.decode(RowsCodec.encode(tallies)))
                    .usingRecursiveComparison()
                    .isEqualTo(tallies);
        }
    }

    private Tally randomTally() {
        Tally tally = new Tally().reset(random.nextLong(Long.MAX_VALUE), random.nextGaussian(), random.nextLong());
        tally.account = random.nextLong();
        random.doubles(random.nextInt(3)).forEach(value -> tally.add(value, tally.lastTime));
        return tally;
    }
}
