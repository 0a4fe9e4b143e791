package io.pinrelay.fuzz;

import com.code_intelligence.jazzer.Jazzer;
import io.pinrelay.node.backup.ArchiveFuzz;
import io.pinrelay.node.legacy.AccountFileFuzz;
import io.pinrelay.session.imports.LegacyProfileFuzz;
import io.pinrelay.testkit.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code ./dev fuzz} runs. A target fails on anything but a result or a refusal that was meant. */
@Command(
        name = "./dev fuzz",
        description = "Runs Jazzer on the named targets, or all. Inputs and findings are kept in node/target/fuzz.")
public final class Fuzz implements Callable<Integer> {
    private static final Map<String, Class<?>> TARGETS = new TreeMap<>(Map.of(
            "streams", StreamFuzz.class,
            "numbers", NumberFuzz.class,
            "dashboards", DashboardFuzz.class,
            "legacy-files", AccountFileFuzz.class,
            "legacy-profiles", LegacyProfileFuzz.class,
            "backups", ArchiveFuzz.class));

    @Parameters(
            paramLabel = "TARGET",
            description = "streams, numbers, dashboards, legacy-files, legacy-profiles or backups.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--seconds", paramLabel = "N", description = "For each target. Default: 60.")
    private int seconds = 60;

    @Option(names = "--help", usageHelp = true, hidden = true)
    boolean help;

    private Fuzz() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Fuzz()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!TARGETS.keySet().containsAll(names)) {
            throw new CommandLine.ParameterException(new CommandLine(this), "The targets are " + TARGETS.keySet());
        }
        List<String> failed = new ArrayList<>();
        for (String name : names.isEmpty() ? TARGETS.keySet() : names) {
            if (!passes(name)) {
                failed.add(name);
            }
        }
        System.out.println(failed.isEmpty() ? "No findings" : "Findings in " + failed);
        return failed.isEmpty() ? 0 : 1;
    }

    private boolean passes(String name) throws IOException, InterruptedException {
        Path folder = Files.createDirectories(Path.of("target", "fuzz", name));
        return Jvm.likeThis(
                                List.of("-XX:-OmitStackTraceInFastThrow", "-XX:+EnableDynamicAgentLoading"),
                                Jazzer.class,
                                List.of(
                                        "--target_class=" + TARGETS.get(name).getName(),
                                        "--instrumentation_includes=io.pinrelay.**",
                                        // It fails on the queues inside Netty, and we use no Unsafe ourselves.
                                        "--disabled_hooks=com.code_intelligence.jazzer.sanitizers.UnsafeSanitizer",
                                        "--reproducer_path=" + folder,
                                        "-artifact_prefix=" + folder + "/",
                                        "-max_total_time=" + seconds,
                                        "-timeout=10",
                                        Files.createDirectories(folder.resolve("inputs"))
                                                .toString()))
                        .inheritIO()
                        .start()
                        .waitFor()
                == 0;
    }
}
