package io.pinrelay.node;

import io.pinrelay.core.KafkaSettings;
import io.pinrelay.core.StartFailure;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** From the settings to the properties of a Kafka client. No message repeats a value of the file, which has passwords. */
final class KafkaProperties {
    /** Kafka would take SSL:// in front, ignore it, and connect without TLS. */
    private static final Pattern SERVER = Pattern.compile("(?:[\\w.-]+|\\[[\\w:.%]+]):(?<port>\\d{1,5})");

    private static final Pattern KEY = Pattern.compile("[a-z][\\w-]*(\\.[\\w-]+)+|acks|retries");

    private KafkaProperties() {}

    static @Nullable KafkaSettings of(SettingValues values) {
        String servers = values.optional(Setting.KAFKA, KafkaProperties::servers);
        Map<String, String> file = values.optional(Setting.KAFKA_CONFIG, name -> read(Path.of(name)));
        if (servers == null) {
            if (file != null) {
                throw new StartFailure(
                        Setting.KAFKA_CONFIG.variable() + " needs " + Setting.KAFKA.variable() + " to be set too");
            }
            return null;
        }
        Map<String, String> properties = new HashMap<>(file == null ? Map.of() : file);
        properties.put("bootstrap.servers", servers);
        return new KafkaSettings(Map.copyOf(properties));
    }

    private static String servers(String list) {
        List<String> servers = List.of(list.split("[,\\s]+"));
        if (servers.isEmpty() || !servers.stream().allMatch(KafkaProperties::isServer)) {
            throw new IllegalArgumentException(
                    "expected host:port, or several with commas between them; TLS and SASL are set in "
                            + Setting.KAFKA_CONFIG.variable());
        }
        return String.join(",", servers);
    }

    private static boolean isServer(String text) {
        Matcher server = SERVER.matcher(text);
        return server.matches() && Integer.parseInt(server.group("port")) <= 65_535;
    }

    private static Map<String, String> read(Path file) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(TextFile.read(file)));
        } catch (IOException e) {
            throw Failures.of("cannot read the Kafka properties in " + file, e);
        }
        Map<String, String> stripped = new HashMap<>();
        for (String key : properties.stringPropertyNames()) {
            // Kafka ignores a name that it does not know, and would go on without the TLS that the line asks for.
            if (!KEY.matcher(key).matches()) {
                throw new IllegalArgumentException(
                        file + " has a line that does not start with a property's name, such as"
                                + " security.protocol; a value that goes on in the next line needs a \\ as its line's last character");
            }
            stripped.put(key, properties.getProperty(key).strip());
        }
        return stripped;
    }
}
