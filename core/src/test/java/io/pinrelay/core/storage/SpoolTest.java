package io.pinrelay.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.StartFailure;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class SpoolTest {
    private final Random random = new Random(1);
    private Path file;
    private Path copy;

    @BeforeEach
    void nameFiles(@TempDir Path folder) {
        file = folder.resolve("spool");
        copy = folder.resolve("copy");
    }

    @Test
    void entriesAreThereAfterReopening() {
        try (Spool spool = new Spool(file)) {
            long one = spool.append(bytes("one"));
            spool.append(bytes(""));
            long three = spool.append(bytes("three"));
            spool.replace(List.of(one, three), bytes("four"));
            spool.replaceAll(List.of(), List.of(bytes("five"), bytes("six")));
        }

        try (Spool spool = new Spool(file)) {
            assertThat(texts(spool)).containsExactly("", "four", "five", "six");
            assertThat(spool.bytes()).isEqualTo(11);
        }
    }

    @Test
    void aKeyIsNeverUsedAgain() {
        long last;
        try (Spool spool = new Spool(file)) {
            last = spool.append(new byte[(int) Spool.SLACK_BYTES]);
            spool.remove(List.of(last));
        }

        try (Spool spool = new Spool(file)) {
            assertThat(spool.keys()).isEmpty();
            assertThat(spool.append(bytes("next"))).isGreaterThan(last);
        }
    }

    @Test
    void aChangeThatFailsHalfWayLeavesNoHalf() {
        try (Spool spool = new Spool(file)) {
            long one = spool.append(bytes("one"));

            assertThatThrownBy(() -> spool.replace(List.of(one, one + 1), bytes("both")))
                    .hasMessage("no such entry");
            spool.append(bytes("two"));

            assertThat(texts(spool)).containsExactly("one", "two");
            assertThat(spool.bytes()).isEqualTo(6);
        }
    }

    @Test
    void itGoesOnAfterAWriteError() {
        try (Spool spool = new Spool(file)) {
            spool.append(bytes("one"));

            // An interrupt closes the file under the store.
            Thread.currentThread().interrupt();
            assertThatThrownBy(() -> spool.append(bytes("lost"))).isInstanceOf(RuntimeException.class);
            Thread.interrupted();
            spool.append(bytes("two"));

            assertThat(texts(spool)).containsExactly("one", "two");
        }
    }

    @Test
    void aFileThatIsInUseOrNoSpoolIsRefusedByName() throws IOException {
        try (Spool first = new Spool(file)) {
            assertThatThrownBy(() -> new Spool(file)).isInstanceOf(StartFailure.class);
            assertThat(first.keys()).isEmpty();
        }
        Files.writeString(copy, "no spool".repeat(2_000));

        assertThatThrownBy(() -> new Spool(copy))
                .isInstanceOf(StartFailure.class)
                .hasMessageContaining(copy.toString());
    }

    @Test
    void aWriteThatIsCutShortLosesThatChangeAlone() throws IOException {
        try (Spool spool = new Spool(file)) {
            for (int change = 0; change < 100; change++) {
                Map<Long, Integer> before = digest(spool);
                byte[] fileBefore = Files.readAllBytes(file);
                spool.replace(change % 10 == 9 ? spool.keys() : List.of(), randomBytes(20_000));
                byte[] fileAfter = Files.readAllBytes(file);
                assertThat(Arrays.mismatch(fileBefore, fileAfter))
                        .as("the file only grows")
                        .isEqualTo(fileBefore.length);

                assertSurvivorHolds(fileAfter, digest(spool));
                assertSurvivorHolds(
                        Arrays.copyOf(fileAfter, random.nextInt(fileBefore.length, fileAfter.length)), before);
            }
        }
    }

    @Test
    void theFileStaysSmallAndAnEntryIsWrittenOnce() throws IOException {
        try (Spool spool = new Spool(file)) {
            long pinned = spool.append(bytes("stays"));
            List<Long> passing = new ArrayList<>();
            for (int change = 0; change < 600; change++) {
                long sizeBefore = Files.size(file);
                passing.add(spool.append(new byte[50_000]));
                assertThat(Files.size(file) - sizeBefore).isLessThan(65_000);
                assertThat(Files.size(file)).isLessThan(2 * spool.bytes() + Spool.SLACK_BYTES + 65_000);
                if (passing.size() == 20) {
                    spool.remove(passing);
                    passing.clear();
                }
            }
            assertThat(spool.keys()).containsExactly(pinned);
            assertThat(texts(spool)).containsExactly("stays");
        }
    }

    @Test
    void aBacklogIsCopiedInStepsWhileChangesGoOn() {
        Map<Long, Integer> expected = new TreeMap<>();
        int changesDuringCopies = 0;
        try (Spool spool = new Spool(file)) {
            for (int change = 0; change < 200; change++) {
                List<Long> removed =
                        change < 40 ? List.of() : List.of(spool.keys().get(random.nextInt(40)));
                byte[] entry = randomBytes(400_000);
                expected.put(spool.replace(removed, entry), Arrays.hashCode(entry));
                removed.forEach(expected::remove);
                changesDuringCopies += Files.exists(Path.of(file + ".next")) ? 1 : 0;
            }
            assertThat(digest(spool)).isEqualTo(expected);
        }
        assertThat(changesDuringCopies).isBetween(2, 20);
    }

    @Test
    @Timeout(120)
    void aKilledWriterLosesNothingThatItWasToldIsSafe() throws Exception {
        for (int kill = 0; kill < 4; kill++) {
            Process writer = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-cp",
                            System.getProperty("java.class.path"),
                            Counter.class.getName(),
                            file.toString())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            long confirmed = 0;
            try (BufferedReader counts = writer.inputReader(UTF_8)) {
                for (int lines = random.nextInt(20, 200); lines > 0; lines--) {
                    confirmed = Long.parseLong(counts.readLine());
                }
                writer.toHandle().destroyForcibly();
                writer.waitFor();
                confirmed = counts.lines().mapToLong(Long::parseLong).max().orElse(confirmed);
            } finally {
                writer.destroyForcibly();
            }

            try (Spool spool = new Spool(file)) {
                assertThat(Counter.total(spool)).isBetween(confirmed, confirmed + 1);
            }
        }
    }

    /** Counts for ever, by adding entries of 1 and by replacing them all with their total. */
    static final class Counter {
        public static void main(String[] arguments) {
            try (Spool spool = new Spool(Path.of(arguments[0]))) {
                for (long count = total(spool) + 1; !System.out.checkError(); count++) {
                    if (count % 7 == 0) {
                        spool.replace(spool.keys(), padded(count));
                    } else {
                        spool.append(padded(1));
                    }
                    System.out.println(count);
                }
            }
        }

        static long total(Spool spool) {
            return texts(spool).stream()
                    .map(String::strip)
                    .mapToLong(Long::parseLong)
                    .sum();
        }

        private static byte[] padded(long number) {
            return bytes(" ".repeat(100_000) + number);
        }
    }

    /** Also after one more change, which lands among what the cut left. */
    private void assertSurvivorHolds(byte[] content, Map<Long, Integer> entries) throws IOException {
        Map<Long, Integer> expected = new TreeMap<>(entries);
        Files.write(copy, content);
        try (Spool survivor = new Spool(copy)) {
            assertThat(digest(survivor)).isEqualTo(expected);
            for (int more = 0; more < 3; more++) {
                byte[] entry = randomBytes(100);
                expected.put(survivor.append(entry), Arrays.hashCode(entry));
            }
        }
        try (Spool survivor = new Spool(copy)) {
            assertThat(digest(survivor)).isEqualTo(expected);
        }
    }

    private byte[] randomBytes(int below) {
        byte[] bytes = new byte[random.nextInt(below)];
        random.nextBytes(bytes);
        return bytes;
    }

    private static Map<Long, Integer> digest(Spool spool) {
        Map<Long, Integer> hashes = new TreeMap<>();
        spool.keys().forEach(key -> hashes.put(key, Arrays.hashCode(spool.read(key))));
        return hashes;
    }

    private static List<String> texts(Spool spool) {
        return spool.keys().stream()
                .map(key -> new String(spool.read(key), UTF_8))
                .toList();
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }
}
