package io.pinrelay.deploy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.pinrelay.node.process.Checkout;
import io.pinrelay.node.process.QuickStart;
import io.pinrelay.node.storage.UnpackedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What an image gives a container. Its files are the {@link Machine}'s. */
record Image(List<String> entrypoint, Map<String, String> environment, String user, String stopSignal) {
    private static final String ROOT = "0:0";

    /** The JVM is the same, so the checkout's cache fits once the jars have their times. SystemdIT makes a new one. */
    private static final String REUSE_CACHE = """
            cd node/target
            cp *.aot /opt/pinrelay
            for jar in pinrelay.jar lib/*.jar; do touch -c -r "$jar" "/opt/pinrelay/$jar"; done
            """;

    /** Carries out a Dockerfile. The machine stands in for the base images, and the checkout for the context. */
    static Image built(Machine machine, Path dockerfile) throws IOException, InterruptedException {
        List<String> entrypoint = List.of();
        Map<String, String> environment = new HashMap<>(Map.of("PINRELAY_JAVA_OPTS", QuickStart.LIGHT_JVM));
        String user = ROOT;
        for (String line : Files.readString(dockerfile).replace("\\\n", "").split("\n", -1)) {
            String[] parts = line.split(" ", 2);
            switch (parts[0]) {
                case "RUN" -> {
                    if (line.contains("pinrelay prepare")) {
                        Checkout.prepare();
                        machine.run(REUSE_CACHE);
                    }
                    machine.run(parts[1].replaceFirst("^--mount=\\S+", ""));
                }
                case "ENV" -> {
                    String[] pair = parts[1].split("=", 2);
                    environment.put(pair[0], pair[1].replace("$PATH", Machine.searchPath()));
                }
                case "USER" -> user = parts[1];
                case "ENTRYPOINT" -> entrypoint = List.of(new ObjectMapper().readValue(parts[1], String[].class));
                case "", "#", "FROM", "WORKDIR", "COPY", "VOLUME", "EXPOSE" -> {}
                default -> throw new AssertionError("no way to carry out: " + line);
            }
        }
        return new Image(entrypoint, environment, user, "TERM");
    }

    /** Runs the same server as a published image does, from what the tests have. */
    static Image standInFor(String name) throws IOException {
        return switch (name) {
            case "postgres:17" -> {
                Path programs = Machine.SCRATCH.resolve("embedded");
                UnpackedPostgres.copyInto(programs);
                yield new Image(script("postgres"), Map.of("EMBEDDED", programs.toString()), ROOT, "INT");
            }
            case "redis:7" -> new Image(List.of(), Map.of(), "65534:65534", "TERM");
            case "apache/kafka:4.4.0" ->
                new Image(script("kafka"), Map.of("CLASSPATH", System.getProperty("java.class.path")), ROOT, "TERM");
            default -> throw new AssertionError("nothing stands in for the image " + name);
        };
    }

    private static List<String> script(String name) {
        return List.of(
                "bash",
                Path.of("src/test/resources/images", name).toAbsolutePath().toString());
    }
}
