package io.pinrelay.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.deploy.ComposeFile.Service;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the compose files promise. Reading one fails if Compose has any complaint. */
class ComposeFileTest {
    @TempDir
    Path project;

    @Test
    void onlyNodesArePublishedAndOnlyOnLoopback() throws Exception {
        for (ComposeFile file : List.of(ComposeFile.withKafka(project), ComposeFile.single(project))) {
            assertThat(file.services())
                    .filteredOn(service -> !service.list("ports").isEmpty())
                    .isNotEmpty()
                    .allSatisfy(node -> {
                        assertThat(node.isPinrelay()).isTrue();
                        assertThat(node.healthCheck()).isNotEmpty();
                        assertThat(node.list("ports"))
                                .allMatch(port -> port.get("host_ip").asText().equals("127.0.0.1"));
                        assertThat(node.list("volumes"))
                                .anyMatch(
                                        volume -> volume.get("target").asText().equals("/var/lib/pinrelay"));
                        assertThat(node.stopGrace()).isGreaterThan(Duration.ofSeconds(20));
                    });
            assertThat(file.services())
                    .flatMap(service -> service.environment().keySet())
                    .noneMatch(name -> name.matches(".*(PASSWORD|_URL)"));
        }
    }

    @Test
    void kafkaIsOffUntilOneFileSwitchesItOn() throws Exception {
        ComposeFile plain = ComposeFile.cluster(project);
        ComposeFile kafka = ComposeFile.withKafka(project);
        assertThat(plain.services())
                .map(Service::name)
                .containsExactlyInAnyOrder("eu", "us", "asia", "passwords", "postgres", "redis");
        assertThat(kafka.service("processor").environment()).containsEntry("PINRELAY_KAFKA", "kafka:9092");
        for (String node : List.of("eu", "us", "asia")) {
            assertThat(plain.service(node).environment()).containsEntry("PINRELAY_KAFKA", "");
            assertThat(plain.service(node).dependencies()).containsEntry("postgres", "service_healthy");
            assertThat(kafka.service(node).environment())
                    .containsEntry("PINRELAY_KAFKA", "kafka:9092")
                    .containsEntry("PINRELAY_PROCESSOR", "off");
        }
    }

    @Test
    void aDotEnvFileAddsSettingsAndOpensTheSingleNodeToItsNetwork() throws Exception {
        Files.writeString(project.resolve(".env"), """
                PUBLISH_ON=0.0.0.0
                PINRELAY_ENTRY_HOST=relay.example.com
                PINRELAY_REGISTRATION=open
                """);
        Service single = ComposeFile.single(project).service("node");
        assertThat(single.list("ports"))
                .map(port -> port.get("host_ip").asText())
                .containsOnly("0.0.0.0");
        assertThat(single.environment()).containsEntry("PINRELAY_ENTRY_HOST", "relay.example.com");
        assertThat(ComposeFile.cluster(project).service("us").environment())
                .containsEntry("PINRELAY_REGISTRATION", "open");
    }
}
