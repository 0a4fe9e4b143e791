package io.pinrelay.node.backup;

import io.pinrelay.testkit.TestPostgres;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What an earlier release wrote must restore for ever. Fixtures are added, by {@link Sample#main}, and never changed. */
class FixtureTest {
    static Stream<File> fixtures() {
        return Stream.of(new File("src/test/resources/backups").listFiles((folder, name) -> name.endsWith(".backup")));
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    void itRestoresAndANodeServesIt(File fixture, @TempDir Path folder) throws IOException {
        TestPostgres database = new TestPostgres();
        Site.restore(fixture.toPath(), Site.url(database));
        try (Site site = new Site(folder, Sample.LATER, database)) {
            Archive.JSON.readValue(new File(fixture + ".json"), Sample.class).check(site);
        }
    }
}
