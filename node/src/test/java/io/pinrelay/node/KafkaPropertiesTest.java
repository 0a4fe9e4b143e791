package io.pinrelay.node;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.KafkaSettings;
import io.pinrelay.core.StartFailure;
import io.pinrelay.telemetry.kafka.Topic;
import io.pinrelay.testkit.FreePorts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KafkaPropertiesTest {
    /** Nothing listens there. */
    private static final String SERVER = "127.0.0.1:" + FreePorts.take(1);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "security.protocol=SSL\nssl.key.password=pässword\n",
                "\uFEFFsecurity.protocol = SSL \r\n\r\n# A comment\r\n  ssl.key.password: päss\\\r\n   word\t",
                "bootstrap.servers=elsewhere:1\nsecurity.protocol=SSL\nssl.key.password=pässword"
            })
    void aFileIsReadHoweverItWasSaved(String text) throws IOException {
        assertThat(read(Files.writeString(folder.resolve("kafka"), text)).properties())
                .isEqualTo(Map.of(
                        "bootstrap.servers", SERVER, "security.protocol", "SSL", "ssl.key.password", "pässword"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "export security.protocol=SSL",
                "SECURITY_PROTOCOL=SSL",
                "sasl.jaas.config=Module required \\ \n  password=\"hunter2\";",
                "hunter2"
            })
    void aLineThatKafkaWouldIgnoreIsRefusedAndNotRepeated(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("kafka"), text);

        assertThatThrownBy(() -> read(file))
                .hasMessageContainingAll("PINRELAY_KAFKA_CONFIG", "property's name")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aFileThatCannotBeReadIsNamed() throws IOException {
        Path utf16 = Files.writeString(folder.resolve("wide"), "security.protocol=SSL", UTF_16);

        assertThatThrownBy(() -> read(utf16)).isInstanceOf(StartFailure.class).hasMessageContainingAll("wide", "UTF-8");
        assertThatThrownBy(() -> read(folder.resolve("missing"))).hasMessageContaining("missing");
    }

    @Test
    void aFileWithoutServersIsRefused() throws IOException {
        Path file = Files.writeString(folder.resolve("kafka"), "");

        assertThatThrownBy(() -> Settings.of(Map.of("PINRELAY_KAFKA_CONFIG", file.toString())))
                .hasMessageContaining("needs PINRELAY_KAFKA");
    }

    @Test
    void serversAreAList() {
        assertThat(Settings.of(Map.of("PINRELAY_KAFKA", "kafka-1:9092, [::1]:9093,"))
                        .kafka())
                .hasToString("kafka-1:9092,[::1]:9093");
    }

    @ParameterizedTest
    @ValueSource(strings = {"kafka", "kafka:65536", ",", "SASL_SSL://kafka:9092", "user:hunter2@kafka:9092"})
    void aServerNeedsAHostAndAPortAndNothingElse(String servers) {
        assertThatThrownBy(() -> Settings.of(Map.of("PINRELAY_KAFKA", servers)))
                .hasMessageContainingAll("PINRELAY_KAFKA", "host:port")
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            security.protocol=TLS                                                                         | security.protocol
            linger.ms=soon                                                                                | linger.ms
            fetch.min.bytes=-1                                                                            | fetch.min.bytes
            pinrelay.history.topic=two words                                                              | two words
            security.protocol=SSL~ssl.truststore.location=missing.jks                                     | missing.jks
            security.protocol=SASL_SSL~sasl.mechanism=PLAIN                                               | JAAS
            security.protocol=SASL_SSL~sasl.mechanism=PLAIN~sasl.jaas.config=M required password=a hunter2; | sasl.jaas.config
            """)
    void whatKafkaWouldRefuseIsFoundAtTheStart(String lines, String named) throws IOException {
        Topic topic = new Topic(read(Files.writeString(folder.resolve("kafka"), lines.replace('~', '\n'))), "cluster");

        assertThatThrownBy(topic::check)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(named)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void theGroupsProtocolIsNotTheFilesToSet() throws IOException {
        Topic topic = new Topic(read(Files.writeString(folder.resolve("kafka"), "group.protocol=consumer")), "cluster");

        assertThatCode(topic::check).doesNotThrowAnyException();
    }

    private static KafkaSettings read(Path file) {
        return Settings.of(Map.of("PINRELAY_KAFKA", SERVER, "PINRELAY_KAFKA_CONFIG", file.toString()))
                .kafka();
    }
}
