package io.pinrelay.chaos;

import io.pinrelay.cluster.rig.Member;
import io.pinrelay.cluster.rig.Sandbox;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What {@code ./dev chaos} runs. It exits with 0 only if every promise was kept. */
@Command(
        name = "./dev chaos",
        sortOptions = false,
        description = "Strikes a cluster under load with faults, and checks that nothing promised was lost.")
public final class Chaos implements Callable<Integer> {
    private static final Duration PROMISED = Duration.ofSeconds(1);
    private static final Duration USUAL_EPISODE = Duration.ofSeconds(25);
    private static final int MOST_SHOWN = 20;

    @Option(names = "--seed", paramLabel = "N", description = "Picks the faults, their nodes and lengths. Default: 1.")
    private long seed = 1;

    @Option(names = "--faults", paramLabel = "N", description = "How many. Default: 5.")
    private int faults = 5;

    @Option(
            names = "--soak",
            paramLabel = "MINUTES",
            description = "Runs so long, ends no node, and checks that memory, threads and file handles stay flat.")
    private int soakMinutes;

    @Option(names = "--plant-bug", description = "Has Postgres lose readings and jobs, which the run must find.")
    private boolean plantBug;

    @Option(names = "--help", usageHelp = true, hidden = true)
    boolean help;

    private final String[] arguments;

    private Chaos(String[] arguments) {
        this.arguments = arguments;
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Chaos(arguments)).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        Duration length = soakMinutes > 0 ? Duration.ofMinutes(soakMinutes) : USUAL_EPISODE.multipliedBy(faults);
        Duration longest = Household.PACE.multipliedBy(Readings.MOST).minusMinutes(5);
        Optional<String> obstacle = length.compareTo(longest) > 0
                ? Optional.of("a run may last " + longest.toMinutes() + " minutes at most")
                : Sandbox.isInside() ? Optional.empty() : Sandbox.obstacle();
        if (obstacle.isPresent()) {
            System.err.println("dev: " + obstacle.get());
            return 2;
        }
        return Sandbox.isInside()
                ? play(length)
                : Sandbox.java(Chaos.class, arguments).inheritIO().start().waitFor();
    }

    private int play(Duration length) throws Exception {
        // Random's first numbers hardly differ between neighbouring seeds.
        Random random = new Random(new Random(seed).nextLong());
        try (Plant plant = new Plant("chaos-" + seed)) {
            if (plantBug) {
                plant.plantBug();
            }
            Run run = new Run(plant, random, length);
            List<String> violations = new ArrayList<>();
            if (soakMinutes > 0) {
                violations.addAll(soak(plant, run, random, length));
            } else {
                for (int i = 0; i < faults; i++) {
                    run.strike(anyOf(List.of(Fault.values()), random));
                }
            }
            violations.addAll(run.finish(PROMISED));
            violations.stream().limit(MOST_SHOWN).forEach(System.out::println);
            System.out.printf("Seed %d: %s; %d violations%n", seed, run.summary(), violations.size());
            System.out.println("The nodes' logs are in node/target/cluster-logs");
            return violations.isEmpty() ? 0 : 1;
        }
    }

    /** The first third is for warming up. */
    private static List<String> soak(Plant plant, Run run, Random random, Duration length) throws Exception {
        List<Fault> survivable = Stream.of(Fault.values())
                .filter(fault -> fault != Fault.KILL && fault != Fault.DRAIN)
                .toList();
        List<Member> nodes = plant.cluster.members();
        List<List<Vitals>> thirds = new ArrayList<>();
        Instant start = Instant.now();
        for (int third = 1; third <= 3; third++) {
            while (Instant.now().isBefore(start.plus(length.multipliedBy(third).dividedBy(3)))) {
                run.strike(anyOf(survivable, random));
            }
            thirds.add(nodes.stream().map(Vitals::of).toList());
            System.out.println(nodes + ": " + thirds.getLast());
        }
        return nodes.stream()
                .filter(node -> !thirds.getLast()
                        .get(nodes.indexOf(node))
                        .isFlatSince(thirds.getFirst().get(nodes.indexOf(node))))
                .map(node -> "Soak: " + node + " has grown")
                .toList();
    }

    private static Fault anyOf(List<Fault> faults, Random random) {
        return faults.get(random.nextInt(faults.size()));
    }
}
