package io.pinrelay.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SiteTest {
    @Test
    void ofTheLibrariesOnlyWhatIsImportedIsServed() throws IOException {
        Site site = site("import(\"./page.js\");", "import { repeat } from \"lit/directives/repeat.js\";");

        assertThat(site.assets().keySet())
                .map(path -> path.replaceFirst("^/app/\\w+/", ""))
                .containsExactlyInAnyOrder(
                        "/",
                        "main.js",
                        "page.js",
                        "lib/lit-html/directives/repeat.js",
                        "lib/lit-html/directive.js",
                        "lib/lit-html/directive-helpers.js",
                        "lib/lit-html/lit-html.js");
        assertThat(page(site)).as("what is loaded lazily").contains("main.js").doesNotContain("page.js");
    }

    @Test
    void twoReleasesShareNoFile() throws IOException {
        Site before = site("import \"./page.js\";", "// one");
        Site after = site("import \"./page.js\";", "// two");

        assertThat(page(before)).contains("page.js").isEqualTo(page(site("import \"./page.js\";", "// one")));
        assertThat(before.assets().keySet())
                .filteredOn(after.assets()::containsKey)
                .containsExactly("/");
    }

    @Test
    void typesAreLeftOutAndLinesKeepTheirNumbers() throws IOException {
        var modules = new Modules(Map.of("main.js", bytes("/**\n * @type {1}\n */\nconst glob = \"/**/\";\n")));

        assertThat(modules.files().get("main.js")).asString(UTF_8).isEqualTo("\n\n\nconst glob = \"/**/\";\n");
    }

    @Test
    void aFolderIsReadFromAJarToo() throws IOException {
        assertThat(ClassPath.folder("org/junit/jupiter/api")).containsKeys("Test.class", "io/TempDir.class");
    }

    private static Site site(String main, String page) throws IOException {
        return Site.of(Map.of("index.html", bytes("{{preloads}}"), "main.js", bytes(main), "page.js", bytes(page)));
    }

    private static String page(Site site) {
        return site.find("/").orElseThrow().plain().toString();
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }
}
