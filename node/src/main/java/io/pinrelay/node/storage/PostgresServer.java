package io.pinrelay.node.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.SYNC;

import io.pinrelay.node.Passwords;
import io.vertx.pgclient.SslMode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Starts and stops the Postgres of one folder. The caller sees to it that nobody else does so meanwhile. */
final class PostgresServer {
    private static final String USER = "pinrelay";
    private static final String LOOPBACK = "127.0.0.1";

    /** Given at each start, so that they hold whatever the configuration file says. */
    private static final List<String> OPTIONS = List.of(
            "listen_addresses=" + LOOPBACK,
            "unix_socket_directories=",
            "fsync=on",
            "synchronous_commit=on",
            "full_page_writes=on",
            // Shared memory that systemd cannot remove when the user logs out.
            "dynamic_shared_memory_type=mmap");

    /** Small enough for a Raspberry Pi. They go into the configuration file, where an operator may raise them. */
    private static final List<String> SIZES = List.of(
            "shared_buffers=32MB",
            "max_connections=30",
            "maintenance_work_mem=16MB",
            "autovacuum_max_workers=1",
            "max_parallel_workers_per_gather=0",
            "max_logical_replication_workers=0",
            "min_wal_size=32MB",
            "max_wal_size=256MB",
            "jit=off",
            "log_checkpoints=off");

    private final PostgresPrograms programs;
    private final Path data;
    private final Path log;
    private final Path passwordFile;
    private final String password;

    PostgresServer(Path folder) throws IOException {
        programs = PostgresPrograms.unpackedIn(folder);
        data = folder.resolve("data");
        log = data.resolve("postgres.log");
        passwordFile = folder.resolve("password");
        password = PrivateFiles.readOrCreate(passwordFile, Passwords.random());
        PrivateFiles.fillOnce(data, this::initialize);
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** Where the running server listens. */
    DatabaseUrl url() throws IOException {
        int port = Integer.parseInt(pidFileLine(3).orElseThrow(() -> new IOException("it is not running")));
        return new DatabaseUrl(USER, password, LOOPBACK, port, "postgres", SslMode.DISABLE, null);
    }

    /** Returns when the server takes connections. It runs in a session of its own, out of reach of Ctrl-C. */
    void start(int port, String... moreOptions) throws IOException {
        // A leftover file would stop the start if its process id has gone to another program since.
        Files.deleteIfExists(pidFile());
        programs.handOver(data);
        PrivateFiles.restrict(data);
        if (Files.exists(log)) {
            Files.move(log, data.resolve("postgres.log.old"), StandardCopyOption.REPLACE_EXISTING);
        }
        List<String> options = new ArrayList<>(OPTIONS);
        options.addAll(List.of(moreOptions));
        try {
            control("start", "--log=" + log, "--options=-p " + port + " -c " + String.join(" -c ", options));
        } catch (IOException e) {
            throw new IOException(lastComplaint().orElse(e.getMessage()));
        }
    }

    void stop() throws IOException {
        try {
            if (isRunning()) {
                control("stop", "--mode=fast");
            }
        } catch (IOException e) {
            // It may have been on its way out already.
            if (isRunning()) {
                throw e;
            }
        }
    }

    /** After a reboot, or in a copy of the folder, the pid file names a process that is not ours. */
    boolean isRunning() throws IOException {
        return pidFileLine(0)
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)))
                .flatMap(process -> process.info().commandLine())
                .filter(command -> command.contains("postgres -D " + data + " "))
                .isPresent();
    }

    private void initialize(Path draft) throws IOException {
        programs.handOver(draft);
        programs.run(
                "initdb",
                "--pgdata=" + draft,
                "--username=" + USER,
                "--pwfile=" + passwordFile,
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C",
                "--data-checksums");
        Files.write(draft.resolve("postgresql.conf"), SIZES, APPEND, SYNC);
    }

    private void control(String action, String... arguments) throws IOException {
        List<String> all = new ArrayList<>(List.of(action, "--pgdata=" + data, "--wait", "--timeout=600", "--silent"));
        all.addAll(List.of(arguments));
        programs.run("pg_ctl", all.toArray(String[]::new));
    }

    private Optional<String> lastComplaint() throws IOException {
        return lines(log).stream()
                .filter(line -> line.contains("FATAL") || line.contains("PANIC"))
                .reduce((earlier, later) -> later)
                .map(line -> line + " (see " + log + ")");
    }

    private Path pidFile() {
        return data.resolve("postmaster.pid");
    }

    private Optional<String> pidFileLine(int index) throws IOException {
        return lines(pidFile()).stream().skip(index).findFirst().filter(line -> line.matches("\\d+"));
    }

    private static List<String> lines(Path file) throws IOException {
        try {
            return new String(Files.readAllBytes(file), UTF_8).lines().toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }
}
