package io.pinrelay.node.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Setting;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** The Postgres that ships in our jars, unpacked and ready to run. */
final class PostgresPrograms {
    /** Names the unpacked folder, so it changes with the version in the build. */
    static final String VERSION = "17.11.0";

    private final Path home;

    /** Who runs the programs, if not the current user. */
    private final @Nullable Owner standIn;

    private PostgresPrograms(Path home, @Nullable Owner standIn) {
        this.home = home;
        this.standIn = standIn;
    }

    static PostgresPrograms unpackedIn(Path folder) throws IOException {
        // initdb and pg_ctl hand their paths to a shell, in double quotes.
        if (folder.toString().matches("(?s).*[$`\"\\\\\\n].*")) {
            throw new IOException("it cannot work in a path that holds $, `, \", \\ or a line break: " + folder);
        }
        Path home = folder.resolve(VERSION);
        PrivateFiles.fillOnce(home, PostgresPrograms::unpack);
        if (!Owner.currentUserIsRoot()) {
            return new PostgresPrograms(home, null);
        }
        Owner owner = Owner.of(folder);
        return new PostgresPrograms(home, owner.user() == 0 ? Owner.NOBODY : owner);
    }

    /** Postgres insists on owning its data. */
    void handOver(Path data) throws IOException {
        if (standIn != null) {
            standIn.takeOver(data);
        }
    }

    /** Runs a program to its end, and fails with what it printed if it does. */
    void run(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(standIn == null ? List.of() : switchTo(standIn));
        command.add(home.resolve("bin").resolve(program).toString());
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(home.toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("PG") || name.startsWith("PINRELAY_"));
        builder.environment().put("LC_ALL", "C");
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(program + " failed: " + output);
        }
    }

    /**
     * Postgres refuses to run as root. Of root's powers, the stand-in keeps only that of passing file permissions, since
     * the data folder may well lie under /root.
     */
    private static List<String> switchTo(Owner standIn) {
        return List.of(
                "setpriv",
                "--reuid=" + standIn.user(),
                "--regid=" + standIn.group(),
                "--clear-groups",
                "--securebits=+no_setuid_fixup",
                "--inh-caps=+dac_override",
                "--ambient-caps=+dac_override");
    }

    private static void unpack(Path home) throws IOException {
        try (TarArchiveInputStream archive =
                new TarArchiveInputStream(new XZCompressorInputStream(new BufferedInputStream(archive())))) {
            for (TarArchiveEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
                Path file = entry.resolveIn(home);
                Files.createDirectories(entry.isDirectory() ? file : file.getParent());
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(file, Path.of(entry.getLinkName()));
                } else if (!entry.isDirectory()) {
                    try (FileChannel out = FileChannel.open(file, CREATE_NEW, WRITE)) {
                        archive.transferTo(Channels.newOutputStream(out));
                        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
                        out.force(true);
                    }
                }
            }
        }
    }

    private static InputStream archive() {
        String system = System.getProperty("os.name") + " " + System.getProperty("os.arch");
        String build = switch (system) {
            case "Linux amd64" -> "linux-x86_64";
            case "Linux aarch64" -> "linux-arm_64";
            // One build holds the code for both processors.
            case "Mac OS X x86_64", "Mac OS X aarch64" -> "darwin-x86_64";
            default -> "none";
        };
        InputStream archive = PostgresPrograms.class.getResourceAsStream("/postgres-" + build + ".txz");
        if (archive == null) {
            throw new StartFailure(
                    "there is no embedded Postgres for " + system + ": set " + Setting.DATABASE_URL.variable());
        }
        return archive;
    }
}
