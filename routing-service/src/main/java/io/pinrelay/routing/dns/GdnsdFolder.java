package io.pinrelay.routing.dns;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SYNC;

import io.pinrelay.core.StartFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gdnsd's configuration folder. Only files that begin with our mark are ever replaced, and {@code config} is not one. */
public final class GdnsdFolder {
    /** A comment in both kinds of file. Later releases know their files by it, so it never changes. */
    private static final String MARK = "; Written by pinrelay dns, which replaces this file.";

    private static final String INCLUDE = "$include{pinrelay.conf}";
    private static final Pattern INCLUDED = Pattern.compile("(?m)^[^#;\\n]*\\$include\\{[^}]*pinrelay\\.conf");
    private static final String FIRST_CONFIG = """
            # This file is yours: pinrelay dns does not touch it again.
            options => { listen => any }
            %s
            """.formatted(INCLUDE);

    private final Path config;
    private final Path plugins;
    private final Path zones;

    public GdnsdFolder(Path folder) {
        config = folder.resolve("config");
        plugins = folder.resolve("pinrelay.conf");
        zones = folder.resolve("zones");
    }

    /** The zones that earlier runs have written. */
    public List<String> ownZones() throws IOException {
        List<String> own = new ArrayList<>();
        for (Path file : zoneFiles()) {
            if (DomainNames.isValid(file.getFileName().toString()) && isOurs(file)) {
                own.add(file.getFileName().toString());
            }
        }
        return own;
    }

    /** Writes every file beside its place, and only then renames them. Tells whether anything has changed. */
    public boolean write(DnsPlan plan) throws IOException {
        refuseToClobber(plan);
        Map<Path, String> files = new LinkedHashMap<>();
        files.put(plugins, MARK + "\n" + new GdnsdConfig(plan).text());
        plan.zones().forEach(zone -> files.put(zones.resolve(zone), MARK + "\n" + ZoneFile.text(plan, zone)));
        if (Files.notExists(config)) {
            files.put(config, FIRST_CONFIG);
        }
        Files.createDirectories(zones);
        boolean changed = replace(files);
        // A former zone that now lies inside another has moved there, and gdnsd refuses one zone within another.
        for (String zone : ownZones()) {
            if (!files.containsKey(zones.resolve(zone)) && plan.names().contains(zone)) {
                changed |= Files.deleteIfExists(zones.resolve(zone));
            }
        }
        return changed;
    }

    private void refuseToClobber(DnsPlan plan) throws IOException {
        if (Files.exists(config) && !INCLUDED.matcher(read(config)).find()) {
            throw new StartFailure(config + " is not Pinrelay's to change: add the line " + INCLUDE + " to it");
        }
        if (Files.exists(plugins) && !isOurs(plugins)) {
            throw new StartFailure(plugins + " was not written by this command: move it away");
        }
        for (Path file : zoneFiles()) {
            String other =
                    file.getFileName().toString().toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
            for (String zone : plan.zones()) {
                if ((DomainNames.isIn(zone, other) || DomainNames.isIn(other, zone)) && !isOurs(file)) {
                    throw new StartFailure("%s was not written by this command, and overlaps the zone %s: move it away"
                            .formatted(file, zone));
                }
            }
        }
    }

    private static boolean replace(Map<Path, String> files) throws IOException {
        Map<Path, Path> drafts = new LinkedHashMap<>();
        try {
            for (Map.Entry<Path, String> file : files.entrySet()) {
                if (Files.notExists(file.getKey())
                        || !Files.readString(file.getKey()).equals(file.getValue())) {
                    // Gdnsd passes over names that begin with a dot.
                    Path draft = file.getKey().resolveSibling("." + UUID.randomUUID());
                    drafts.put(draft, file.getKey());
                    Files.writeString(draft, file.getValue(), CREATE_NEW, SYNC);
                }
            }
            for (Map.Entry<Path, Path> draft : drafts.entrySet()) {
                Files.move(draft.getKey(), draft.getValue(), ATOMIC_MOVE);
            }
            return !drafts.isEmpty();
        } finally {
            for (Path draft : drafts.keySet()) {
                Files.deleteIfExists(draft);
            }
        }
    }

    private List<Path> zoneFiles() throws IOException {
        if (!Files.isDirectory(zones)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(zones)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> !file.getFileName().toString().startsWith("."))
                    .toList();
        }
    }

    private static boolean isOurs(Path file) throws IOException {
        return read(file).startsWith(MARK);
    }

    /** Gdnsd's files are bytes, in no particular encoding. */
    private static String read(Path file) throws IOException {
        return Files.readString(file, ISO_8859_1);
    }
}
