package io.pinrelay.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A compose file as Compose itself has checked and resolved it. */
record ComposeFile(JsonNode config) {
    record Service(String name, JsonNode config) {
        /** Whether its image is built from the checkout. */
        boolean isPinrelay() {
            return config.has("build");
        }

        Map<String, String> environment() {
            Map<String, String> variables = new LinkedHashMap<>();
            config.path("environment").forEachEntry((name, value) -> variables.put(name, value.asText()));
            return variables;
        }

        List<String> command() {
            return words(config.path("command"));
        }

        /** Empty if it has none. */
        List<String> healthCheck() {
            List<String> test = new ArrayList<>(words(config.at("/healthcheck/test")));
            if (!test.isEmpty() && test.remove(0).equals("CMD-SHELL")) {
                test.addAll(0, List.of("sh", "-c"));
            }
            return test;
        }

        /** The condition that it waits for, by service. */
        Map<String, String> dependencies() {
            Map<String, String> conditions = new LinkedHashMap<>();
            config.path("depends_on")
                    .forEachEntry((name, need) ->
                            conditions.put(name, need.get("condition").asText()));
            return conditions;
        }

        List<JsonNode> list(String key) {
            return config.path(key).valueStream().toList();
        }

        Duration stopGrace() {
            return Duration.parse(
                    "PT" + config.path("stop_grace_period").asText("10s").toUpperCase(Locale.ROOT));
        }

        /** Compose prints a dollar sign as it must be written. */
        private static List<String> words(JsonNode array) {
            return array.valueStream()
                    .map(word -> word.asText().replace("$$", "$"))
                    .toList();
        }
    }

    static ComposeFile cluster(Path project) throws IOException, InterruptedException {
        return read(project, "-f", "compose.yaml");
    }

    static ComposeFile withKafka(Path project) throws IOException, InterruptedException {
        return read(project, "-f", "compose.yaml", "--env-file", "deploy/kafka.env");
    }

    static ComposeFile single(Path project) throws IOException, InterruptedException {
        return read(project, "-f", "compose.single.yaml");
    }

    /** @param project takes the place of the checkout as the folder with the user's .env */
    private static ComposeFile read(Path project, String... options) throws IOException, InterruptedException {
        var builder = new ProcessBuilder(Machine.CHECKOUT.resolve("dev").toString(), "compose");
        builder.command().addAll(List.of(options));
        builder.command().addAll(List.of("--project-directory", project.toString(), "config", "--format", "json"));
        builder.environment().keySet().removeIf(name -> name.matches("PINRELAY_.*|COMPOSE_.*|PUBLISH_ON"));
        Path warnings = project.resolve("warnings.txt");
        Process compose = builder.redirectError(warnings.toFile()).start();
        String json = new String(compose.getInputStream().readAllBytes(), UTF_8);
        int status = compose.waitFor();
        assertThat(Files.readString(warnings)).as("Compose's complaints").isEmpty();
        assertThat(status).isZero();
        return new ComposeFile(new ObjectMapper().readTree(json));
    }

    List<Service> services() {
        return config.get("services")
                .propertyStream()
                .map(entry -> new Service(entry.getKey(), entry.getValue()))
                .toList();
    }

    boolean has(String service) {
        return config.get("services").has(service);
    }

    Service service(String name) {
        return new Service(name, config.get("services").required(name));
    }

    /** The first three numbers of the network's addresses, with their dots. Docker chooses if the file does not. */
    String network() {
        return config.at("/networks/default/ipam/config/0/subnet")
                .asText("172.18.0.0/24")
                .replaceFirst("0/24$", "");
    }
}
