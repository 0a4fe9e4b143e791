package io.pinrelay.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.storage.Spool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
    private Path file;

    @BeforeEach
    void nameFile(@TempDir Path folder) {
        file = folder.resolve("spool");
    }

    @Test
    void readingsOfAFailedWriteGoWithTheNext() {
        try (Journal journal = new Journal(file, Long.MAX_VALUE, false)) {
            journal.write(oneReadingEach(1));
            withAFailingDisk(() -> journal.write(oneReadingEach(1)));
            journal.write(List.of());
            withAFailingDisk(() -> journal.seal(oneReadingEach(1), tally -> true));
            journal.write(oneReadingEach(1));
        }

        assertThat(recover()).extracting(tally -> tally.count).containsExactly(4L);
    }

    @Test
    void tooManyRowsAreDroppedOnlyIfTheDiskFailsAgain() {
        List<Tally> many = oneReadingEach(Journal.MAX_STRANDED_ROWS + 1);
        try (Journal journal = new Journal(file, Long.MAX_VALUE, false)) {
            withAFailingDisk(() -> journal.write(many));
            journal.write(List.of());
            assertThat(journal.unsealedOf(1)).hasSize(1);

            withAFailingDisk(() -> journal.write(oneReadingEach(1)));
            withAFailingDisk(() -> journal.write(List.of()));
            assertThat(journal.unsealedOf(1)).isEmpty();
        }
    }

    @Test
    void aBusyMinuteIsCompactedAndLosesNothing() {
        List<Tally> news = oneReadingEach(10_000);
        try (Journal journal = new Journal(file, Long.MAX_VALUE, false)) {
            IntStream.range(0, 200).forEach(tick -> journal.write(news));
        }

        try (Spool spool = new Spool(file)) {
            assertThat(spool.keys()).hasSizeLessThan(100);
        }
        assertThat(recover()).hasSize(10_000).allMatch(tally -> tally.count == 200);
    }

    private List<Tally> recover() {
        List<Tally> tallies = new ArrayList<>();
        try (Journal journal = new Journal(file, Long.MAX_VALUE, false)) {
            journal.seal(List.of(), tally -> true);
            for (var next = journal.queue().nextToStore();
                    next.isPresent();
                    next = journal.queue().nextToStore()) {
                tallies.addAll(RowsCodec.decode(next.get().batch().getRows()));
                journal.queue().storedUpTo(next.get().key());
            }
        }
        return tallies;
    }

    /** An interrupt closes the file under the spool. */
    private static void withAFailingDisk(Runnable write) {
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(write::run).isInstanceOf(RuntimeException.class);
        } finally {
            Thread.interrupted();
        }
    }

    private static List<Tally> oneReadingEach(int series) {
        return IntStream.range(0, series)
                .mapToObj(id -> new Tally().reset(id, 1, 0))
                .toList();
    }
}
