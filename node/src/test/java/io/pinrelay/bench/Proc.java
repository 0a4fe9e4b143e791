package io.pinrelay.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What Linux tells of a process, or of one of its threads. One that has ended counts as nothing. */
record Proc(Path folder) {
    private static final double TICKS_A_SECOND = 100;

    static Proc of(long pid) {
        return new Proc(Path.of("/proc", Long.toString(pid)));
    }

    /** With that of the children that it has waited for. */
    double cpuSeconds() {
        return ticks(4) / TICKS_A_SECOND;
    }

    double ownCpuSeconds() {
        return ticks(2) / TICKS_A_SECOND;
    }

    double residentMegabytes() {
        return megabytes("status", "VmRSS:");
    }

    double peakMegabytes() {
        return megabytes("status", "VmHWM:");
    }

    /** A page that processes share is divided among them. */
    double proportionalMegabytes() {
        return megabytes("smaps_rollup", "Pss:");
    }

    /** Linux cuts names to 15 characters. */
    List<Proc> threadsNamed(String regex) {
        return list("task").stream()
                .map(Proc::new)
                .filter(thread -> thread.read("comm").strip().matches(regex))
                .toList();
    }

    /** For each epoll, how many files it watches. */
    List<Long> watchedByEachEpoll() {
        return list("fdinfo").stream()
                .map(file -> read("fdinfo/" + file.getFileName())
                        .lines()
                        .filter(line -> line.startsWith("tfd:"))
                        .count())
                .filter(count -> count > 0)
                .toList();
    }

    /** The fields from the 14th on are the user and system time, and then the same of the children. */
    private long ticks(int fields) {
        String stat = read("stat");
        return Stream.of(stat.substring(stat.lastIndexOf(')') + 1).strip().split(" "))
                .skip(11)
                .limit(fields)
                .mapToLong(Long::parseLong)
                .sum();
    }

    private double megabytes(String file, String field) {
        return read(file)
                .lines()
                .filter(line -> line.startsWith(field))
                .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
                .sum();
    }

    private List<Path> list(String subfolder) {
        try (Stream<Path> files = Files.list(folder.resolve(subfolder))) {
            return files.toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String read(String file) {
        try {
            return Files.readString(folder.resolve(file));
        } catch (IOException e) {
            if (Files.exists(folder.resolve(file))) {
                throw new UncheckedIOException(e);
            }
            return "";
        }
    }
}
