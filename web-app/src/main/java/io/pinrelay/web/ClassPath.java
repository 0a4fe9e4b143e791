package io.pinrelay.web;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads files from a jar or a folder on the class path. Every call blocks. */
final class ClassPath {
    private ClassPath() {}

    static Optional<byte[]> file(String name) throws IOException {
        try (InputStream file = ClassPath.class.getResourceAsStream("/" + name)) {
            return file == null ? Optional.empty() : Optional.of(file.readAllBytes());
        }
    }

    /** All files below a folder, by their paths from there. */
    static SortedMap<String, byte[]> folder(String name) throws IOException {
        URL url = requireNonNull(ClassPath.class.getResource("/" + name), name);
        if (url.openConnection() instanceof JarURLConnection inJar) {
            try (FileSystem jar = FileSystems.newFileSystem(pathOf(inJar.getJarFileURL()))) {
                return below(jar.getPath(name));
            }
        }
        return below(pathOf(url));
    }

    private static Path pathOf(URL url) {
        return Path.of(URI.create(url.toString()));
    }

    private static SortedMap<String, byte[]> below(Path folder) throws IOException {
        SortedMap<String, byte[]> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                files.put(folder.relativize(file).toString().replace('\\', '/'), Files.readAllBytes(file));
            }
        }
        return files;
    }
}
