package io.pinrelay.node;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the manual's pages to each other, and its settings to the code. */
class ManualTest {
    private static final Path README = Path.of("../README.md");
    private static final Path DOCS = Path.of("../docs");

    /** The launcher reads this one. */
    private static final String JAVA_OPTS = "JAVA_OPTS";

    @Test
    void theTableOfSettingsHasTheCodesNamesAndDefaults() {
        String table = matches(read(DOCS.resolve("settings.md")), "(?s)\\| `PINRELAY_…` \\|.*?\n\n")
                .getFirst()
                .group();
        Map<String, String> defaults = matches(table, "(?m)^\\| `(\\w+)` \\| (.+?) \\|").stream()
                .collect(toMap(row -> row.group(1), row -> row.group(2)));

        assertThat(defaults.keySet()).containsExactlyInAnyOrderElementsOf(settingNames());
        for (Setting setting : Setting.values()) {
            // A default that is no fixed value is told in words.
            String told = defaults.getOrDefault(setting.name(), "");
            String fixed = told.matches("`[^`]+`") ? told.replace("`", "") : "";
            assertThat(fixed).as("the default of " + setting).isEqualTo(setting.fallback());
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyVariableIsASetting(Path page) {
        // The browser tests read PINRELAY_SHOTS.
        assertThat(matches(read(page), "PINRELAY_(?!SHOTS)([A-Z][A-Z_]+)"))
                .extracting(variable -> variable.group(1))
                .isSubsetOf(settingNames());
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsSomewhere(Path page) {
        assertThat(links(page)).allSatisfy(link -> {
            assertThat(link.file()).exists();
            if (!link.anchor().isEmpty()) {
                assertThat(anchors(link.file())).contains(link.anchor());
            }
        });
    }

    @Test
    void theReadmeLeadsToEveryPage() throws IOException {
        assertThat(links(README))
                .extracting(Link::file)
                .containsAll(
                        pages().stream().filter(page -> !page.equals(README)).toList());
    }

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(DOCS)) {
            return Stream.concat(Stream.of(README, README.resolveSibling("CHANGELOG.md")), docs.sorted())
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    private record Link(Path file, String anchor) {}

    /** Those within the repository, images included. */
    private static List<Link> links(Path page) {
        return matches(prose(page), "(?:]\\(|src=\")(?!https?:)([^#)\"]*)#?([^)\"]*)").stream()
                .map(link -> new Link(
                        link.group(1).isEmpty()
                                ? page
                                : page.resolveSibling(link.group(1)).normalize(),
                        link.group(2)))
                .toList();
    }

    /** As GitHub makes them from headings. */
    private static List<String> anchors(Path page) {
        return matches(prose(page), "(?m)^#+ (.+)").stream()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\d _-]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static List<String> settingNames() {
        return Stream.concat(Arrays.stream(Setting.values()).map(Setting::name), Stream.of(JAVA_OPTS))
                .toList();
    }

    private static String prose(Path page) {
        return read(page).replaceAll("(?s)```.*?```", "");
    }

    private static List<MatchResult> matches(String text, String regex) {
        return Pattern.compile(regex).matcher(text).results().toList();
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
