package io.pinrelay.node.legacy;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Failures;
import io.pinrelay.session.user.UserName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where things lie in a legacy data folder. Names count in any letter case, as other systems and zip tools leave them. */
public final class LegacyFolder {
    private static final String EXPECTED =
            "a legacy server's data folder, with files such as ada@example.com.Blynk.user";
    private static final Set<String> OWN_FOLDERS = Set.of("data", "backup", "deleted", "clone");
    private static final Pattern BACKUP_DATE = Pattern.compile("\\.\\d{4}-\\d\\d-\\d\\d$");
    private static final int LEVELS_SEARCHED = 3;

    private final Path root;
    private final Path realPath;
    private final List<Path> accountFiles;
    private final Map<String, List<Path>> historyFolders;
    private final List<Path> backupFolders;

    private LegacyFolder(Path root, Path realPath) {
        this.root = root;
        this.realPath = realPath;
        List<Path> entries = entries(root);
        accountFiles = entries.stream().filter(LegacyFolder::isAccountFile).toList();
        backupFolders = folders(entries, "backup").toList();
        historyFolders = byName(
                folders(entries, "data").flatMap(data -> entries(data).stream()).filter(Files::isDirectory),
                LegacyFolder::name);
    }

    /** Refuses a folder without accounts, and then names the right one if that is near. */
    public static LegacyFolder open(Path given) {
        if (Files.isRegularFile(given)) {
            throw new StartFailure("%s is a file: expected %s. Unpack an archive first".formatted(given, EXPECTED));
        }
        try {
            Path real = given.toRealPath();
            Optional<Path> above = Stream.iterate(real, folder -> folder.getParent() != null, Path::getParent)
                    .limit(LEVELS_SEARCHED)
                    .filter(folder -> OWN_FOLDERS.contains(name(folder)))
                    .map(Path::getParent)
                    .filter(LegacyFolder::hasAccounts)
                    .findFirst();
            LegacyFolder folder = new LegacyFolder(given, real);
            if (folder.accountFiles.isEmpty()
                    || (above.isPresent() && name(real).equals("deleted"))) {
                String hint = above.or(() -> below(given, LEVELS_SEARCHED))
                        .map(right -> ". Did you mean " + right + "?")
                        .orElse("; data.folder in its server.properties names it");
                throw new StartFailure("%s holds no accounts: expected %s%s".formatted(given, EXPECTED, hint));
            }
            return folder;
        } catch (IOException | UncheckedIOException e) {
            throw new StartFailure("cannot read %s: %s. Expected %s".formatted(given, Failures.reason(e), EXPECTED), e);
        }
    }

    Path realPath() {
        return realPath;
    }

    List<Path> accountFiles() {
        return accountFiles;
    }

    /** Whether the file has an old server's name for an account, beside a file with today's. */
    boolean isSuperseded(Path file) {
        String newer = name(file).replaceFirst("^u_(.+)\\.user$", "$1.blynk.user");
        return !newer.equals(name(file))
                && accountFiles.stream().anyMatch(other -> name(other).equals(newer));
    }

    /** By the name of the account file that they are copies of, newest first. */
    Map<String, List<Path>> backups() {
        return byName(
                backupFolders.stream()
                        .flatMap(folder -> entries(folder).stream())
                        .sorted(Comparator.comparing(LegacyFolder::name).reversed()),
                file -> BACKUP_DATE.matcher(name(file)).replaceFirst(""));
    }

    /** By {@link #historyName}. */
    Map<String, List<Path>> historyFolders() {
        return historyFolders;
    }

    static String historyName(UserName name) {
        boolean usual = name.equals(new UserName(name.email()));
        return folded(usual ? name.email() : name.email() + "_" + name.appName());
    }

    /** A file's path within the folder, for messages. */
    Path shown(Path file) {
        return root.relativize(file);
    }

    /** In one letter case and one Unicode form. */
    static String name(Path file) {
        return folded(String.valueOf(file.getFileName()));
    }

    /** In the order of their names, and without what macOS adds. */
    static List<Path> entries(Path folder) {
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(entry ->
                            !name(entry).startsWith("._") && !name(entry).equals("__macosx"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String folded(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }

    private static Map<String, List<Path>> byName(Stream<Path> paths, Function<Path, String> name) {
        return paths.collect(groupingBy(name, TreeMap::new, toList()));
    }

    private static Stream<Path> folders(List<Path> entries, String name) {
        return entries.stream().filter(entry -> name(entry).equals(name) && Files.isDirectory(entry));
    }

    private static boolean isAccountFile(Path entry) {
        return name(entry).endsWith(".user") && !Files.isDirectory(entry);
    }

    private static boolean hasAccounts(Path folder) {
        return Files.isReadable(folder) && entries(folder).stream().anyMatch(LegacyFolder::isAccountFile);
    }

    private static Optional<Path> below(Path folder, int levels) {
        return entries(folder).stream()
                .filter(entry -> levels > 0 && Files.isDirectory(entry) && Files.isReadable(entry))
                .filter(entry -> !name(entry).equals("deleted"))
                .flatMap(entry -> hasAccounts(entry) ? Stream.of(entry) : below(entry, levels - 1).stream())
                .findFirst();
    }
}
