package io.pinrelay.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.pinrelay.telemetry.proto.Batch;
import io.pinrelay.telemetry.proto.Rows;
import io.pinrelay.telemetry.proto.Share;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SharesTest {
    private static final Batch BATCH = batchOf(List.of(row(7, 1), row(7, 2), row(9, 3)));
    private static final Share SOUND = Shares.of(BATCH).get(0);

    @Test
    void aBatchSplitsByAccount() {
        List<Shares.Decoded> shares = Shares.of(BATCH).stream()
                .map(share -> Shares.decode(share.toByteArray()))
                .toList();

        assertThat(shares).extracting(share -> share.id().account()).containsExactly(7L, 9L);
        assertThat(shares.get(0).tallies()).extracting(tally -> tally.series).containsExactly(1L, 2L);
        assertThat(Shares.countIn(BATCH)).isEqualTo(2);
    }

    @Test
    void theLargestShareTakesAThirdOfWhatABrokerAllowsByDefault() {
        Random random = new Random(1);
        List<Tally> rows = Stream.generate(() -> {
                    Tally row = row(1, random.nextLong(Long.MAX_VALUE));
                    row.lastTime = random.nextLong(1L << 47);
                    row.count = 1L << 36;
                    return row;
                })
                .limit(Journal.MAX_BATCH_ROWS)
                .toList();

        assertThat(Shares.of(batchOf(rows)).get(0).getSerializedSize()).isLessThan((1 << 20) / 3);
    }

    static Stream<Arguments> flaws() {
        return Stream.of(
                flaw("no rows", rows -> rows.clear()),
                flaw("count", rows -> rows.setCount(0, 0)),
                flaw("count", rows -> rows.setCount(0, -1)),
                flaw("count", rows -> rows.setCount(0, Long.MAX_VALUE)),
                flaw("columns", rows -> rows.clearMin()),
                flaw("columns", rows -> rows.addSeriesDelta(1)),
                flaw("columns", rows -> rows.addAccountDelta(1)),
                flaw("value", rows -> rows.setLast(0, Double.NaN)),
                flaw("value", rows -> rows.setSum(0, Double.MAX_VALUE)),
                flaw("value", rows -> rows.setMax(0, Double.POSITIVE_INFINITY)),
                flaw("time is", rows -> rows.setLastTimeDelta(0, -1)),
                flaw("time is", rows -> rows.setLastTimeDelta(0, Long.MAX_VALUE)),
                arguments("origin", SOUND.toBuilder().setOrigin("eu").build().toByteArray()),
                arguments("protobuf", new byte[] {-1}));
    }

    @ParameterizedTest
    @MethodSource("flaws")
    void whatNoNodeWouldWriteIsRefusedWithAReason(String reason, byte[] message) {
        assertThatThrownBy(() -> Shares.decode(message))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(reason);
    }

    private static Arguments flaw(String reason, UnaryOperator<Rows.Builder> change) {
        return arguments(
                reason,
                SOUND.toBuilder()
                        .setRows(change.apply(SOUND.getRows().toBuilder()))
                        .build()
                        .toByteArray());
    }

    private static Batch batchOf(List<Tally> rows) {
        return Batch.newBuilder()
                .setOrigin(UUID.randomUUID().toString())
                .setSequence(1)
                .setRows(RowsCodec.encode(rows))
                .build();
    }

    private static Tally row(long account, long series) {
        Tally row = new Tally().reset(series, 1, 0);
        row.add(2, 1);
        row.account = account;
        return row;
    }
}
