package io.pinrelay.node;

import static java.util.Objects.requireNonNullElse;

import io.netty.util.NetUtil;
import io.pinrelay.core.KafkaSettings;
import io.pinrelay.core.StartFailure;
import io.pinrelay.core.history.Retention;
import io.pinrelay.core.net.Proxies;
import io.pinrelay.job.JobSettings;
import io.pinrelay.job.sidekiq.SidekiqSettings;
import io.pinrelay.node.storage.DatabaseUrl;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The checked value of each {@link Setting}. */
public record Settings(
        Path dataDir,
        String bind,
        List<Integer> ports,
        List<Integer> tlsPorts,
        @Nullable String entryHost,
        @Nullable Path tlsCert,
        @Nullable Path tlsKey,
        Proxies proxies,
        String adminEmail,
        @Nullable String adminPassword,
        boolean openRegistration,
        int messageRate,
        int signupRate,
        @Nullable DatabaseUrl databaseUrl,
        @Nullable String node,
        String region,
        ClusterSettings cluster,
        @Nullable KafkaSettings kafka,
        Retention retention,
        boolean processor,
        JobSettings jobs,
        @Nullable SidekiqSettings sidekiq,
        boolean bridge) {
    private static final String ALL_INTERFACES = "0.0.0.0";

    public Settings {
        if ((tlsCert == null) != (tlsKey == null)) {
            throw conflict(Setting.TLS_CERT, Setting.TLS_KEY, "go together: set both or neither");
        }
        if (ports.isEmpty() && tlsPorts.isEmpty()) {
            throw conflict(Setting.PORTS, Setting.TLS_PORTS, "cannot both be none");
        }
        Set<Integer> seen = new HashSet<>();
        for (int port : Stream.concat(ports.stream(), tlsPorts.stream()).toList()) {
            if (port != 0 && !seen.add(port)) {
                throw conflict(Setting.PORTS, Setting.TLS_PORTS, "name port " + port + " twice");
            }
            if (cluster.usesPort(port)) {
                Setting list = ports.contains(port) ? Setting.PORTS : Setting.TLS_PORTS;
                throw conflict(list, Setting.CLUSTER_ADDRESS, "both need port " + port);
            }
        }
        if (cluster.address() != null && databaseUrl == null) {
            throw new StartFailure(Setting.CLUSTER_ADDRESS.variable() + " needs " + Setting.DATABASE_URL.variable()
                    + ", the Postgres that all nodes share");
        }
    }

    public static Settings of(Map<String, String> environment) {
        return of(environment, Map.of());
    }

    /** Fails with a {@link StartFailure} that names a setting which is unknown or has a bad value. */
    public static Settings of(Map<String, String> environment, Map<Setting, String> flags) {
        SettingValues values = new SettingValues(environment, flags);
        List<Integer> ports = values.get(Setting.PORTS, Settings::portList);
        List<Integer> tlsPorts = values.get(Setting.TLS_PORTS, Settings::portList);
        return new Settings(
                values.get(Setting.DATA_DIR, Settings::path),
                requireNonNullElse(values.optional(Setting.BIND, Settings::host), ALL_INTERFACES),
                ports,
                tlsPorts,
                values.optional(Setting.ENTRY_HOST, Settings::host),
                values.optional(Setting.TLS_CERT, Settings::path),
                values.optional(Setting.TLS_KEY, Settings::path),
                values.get(Setting.TRUSTED_PROXIES, Proxies::parse),
                values.get(Setting.ADMIN_EMAIL, Settings::email),
                values.optional(Setting.ADMIN_PASSWORD, text -> text),
                values.get(Setting.REGISTRATION, Settings::isOpen),
                values.get(Setting.MESSAGE_RATE, Settings::rate),
                values.get(Setting.SIGNUP_RATE, Settings::rate),
                values.optional(Setting.DATABASE_URL, DatabaseUrl::parse),
                values.optional(Setting.NODE, text -> text),
                values.get(Setting.REGION, text -> text),
                ClusterSettings.of(values, ports, tlsPorts),
                TelemetryWiring.kafka(values),
                RetentionSettings.of(values),
                values.get(Setting.PROCESSOR, Settings::isOn),
                JobWiring.settings(values),
                SidekiqWiring.settings(values),
                values.get(Setting.BRIDGE, Settings::isOn));
    }

    public boolean bindsAllInterfaces() {
        return bind.equals(ALL_INTERFACES) || bind.equals("::");
    }

    /** Leaves the passwords out. */
    @Override
    public String toString() {
        return "Settings[dataDir=" + dataDir + "]";
    }

    /** A shell does not expand the tilde in a file or after a flag's equals sign. */
    static Path path(String text) {
        return Path.of(text.startsWith("~/") ? System.getProperty("user.home") + text.substring(1) : text)
                .toAbsolutePath();
    }

    static String host(String text) {
        String host = text.toLowerCase(Locale.ROOT).replaceFirst("^\\[(.*)]$", "$1");
        require(
                Host.isName(host) || NetUtil.isValidIpV6Address(host),
                "a host name or an IP address, without a port",
                text);
        return host;
    }

    private static List<Integer> portList(String text) {
        if (text.equalsIgnoreCase("none")) {
            return List.of();
        }
        require(text.matches("\\d[\\d,\\h]*"), "port numbers with commas between them, or none", text);
        return Arrays.stream(text.split("[,\\h]+"))
                .map(port -> number(port, 0, 65_535))
                .toList();
    }

    static String email(String text) {
        require(text.matches("[^@\\s]+@[^@\\s]+"), "an e-mail address", text);
        return text;
    }

    private static boolean isOpen(String text) {
        require(text.matches("(?i)open|closed"), "open or closed", text);
        return text.equalsIgnoreCase("open");
    }

    private static boolean isOn(String text) {
        require(text.matches("(?i)on|off"), "on or off", text);
        return text.equalsIgnoreCase("on");
    }

    private static int rate(String text) {
        return number(text, 1, 100_000_000);
    }

    static int number(String text, int least, int most) {
        int number = text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
        require(number >= least && number <= most, "a whole number from " + least + " to " + most, text);
        return number;
    }

    static void require(boolean valid, String expected, String text) {
        if (!valid) {
            throw new IllegalArgumentException("expected " + expected + ", not \"" + text + "\"");
        }
    }

    private static StartFailure conflict(Setting one, Setting other, String complaint) {
        return new StartFailure(one.variable() + " and " + other.variable() + " " + complaint);
    }
}
