package io.pinrelay.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The app's files, with those of the libraries that its imports lead to, which lie below {@code lib/} by webjar. */
final class Modules {
    private static final String LIB = "lib/";
    private static final String UPLOT = "lib/uplot/dist/uPlot.iife.min.js";

    /** The import map. A name that ends in a slash stands for a folder. Lit's own directives only pass on lit-html's. */
    static final SortedMap<String, String> NAMES = new TreeMap<>(Map.of(
            "lit", "lib/lit/index.js",
            "lit/", "lib/lit-html/",
            "lit-html", "lib/lit-html/lit-html.js",
            "lit-html/", "lib/lit-html/",
            "lit-element/", "lib/lit-element/",
            "@lit/reactive-element", "lib/lit__reactive-element/reactive-element.js",
            "uplot", UPLOT,
            "uplot/", "lib/uplot/"));

    private static final Pattern JSDOC = Pattern.compile("(?ms)^ */\\*\\*.*?\\*/");
    private static final Pattern STATIC_IMPORT = Pattern.compile("\\b(?:import|from) ?\"([\\w@./-]+)\"");
    private static final Pattern ANY_IMPORT = Pattern.compile("\\b(?:import|from|resolve)[ (]?\"([\\w@./-]+)\"");

    private final SortedMap<String, byte[]> files;

    /** Blocks. */
    Modules(Map<String, byte[]> own) throws IOException {
        files = new TreeMap<>(own);
        files.replaceAll((name, content) -> name.endsWith(".js") ? withoutTypes(content) : content);
        Deque<String> unread = new ArrayDeque<>(own.keySet());
        while (!unread.isEmpty()) {
            for (String path : imports(unread.remove(), ANY_IMPORT)) {
                if (path.startsWith(LIB) && !files.containsKey(path)) {
                    // A comment may name a file that holds only types.
                    fromWebjar(path).ifPresent(content -> {
                        files.put(path, content);
                        unread.add(path);
                    });
                }
            }
        }
    }

    SortedMap<String, byte[]> files() {
        return files;
    }

    /** All that must be there before this module runs. Named in the page, they come at once and not level by level. */
    Set<String> neededBy(String module) {
        Set<String> needed = new LinkedHashSet<>();
        gather(module, needed);
        return needed;
    }

    private void gather(String module, Set<String> needed) {
        if (files.containsKey(module) && needed.add(module)) {
            imports(module, STATIC_IMPORT).forEach(imported -> gather(imported, needed));
        }
    }

    private List<String> imports(String path, Pattern statement) {
        byte[] script = path.endsWith(".js") ? files.get(path) : null;
        return script == null
                ? List.of()
                : statement
                        .matcher(new String(script, UTF_8))
                        .results()
                        .map(found -> resolve(found.group(1), path))
                        .toList();
    }

    /** JSDoc is a tenth of a first load. Its line breaks stay, so that a stack trace fits the source. */
    private static byte[] withoutTypes(byte[] script) {
        return JSDOC.matcher(new String(script, UTF_8))
                .replaceAll(comment -> comment.group().replaceAll("[^\\n]", ""))
                .getBytes(UTF_8);
    }

    private static String resolve(String name, String importer) {
        if (name.startsWith(".")) {
            return URI.create(importer).resolve(name).toString();
        }
        String folder = name.substring(0, name.indexOf('/') + 1);
        return NAMES.getOrDefault(name, NAMES.getOrDefault(folder, folder) + name.substring(folder.length()));
    }

    private static Optional<byte[]> fromWebjar(String path) throws IOException {
        String[] parts = path.split("/", 3);
        Properties webjar = new Properties();
        webjar.load(new ByteArrayInputStream(
                ClassPath.file("META-INF/maven/org.webjars.npm/" + parts[1] + "/pom.properties")
                        .orElseThrow()));
        Optional<byte[]> file = ClassPath.file(
                String.join("/", "META-INF/resources/webjars", parts[1], webjar.getProperty("version"), parts[2]));
        // uPlot's own module is not minified, and twice the size.
        return path.equals(UPLOT)
                ? file.map(script -> (new String(script, UTF_8) + "\nexport default uPlot;\n").getBytes(UTF_8))
                : file;
    }
}
