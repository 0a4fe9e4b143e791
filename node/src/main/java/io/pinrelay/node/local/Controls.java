package io.pinrelay.node.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.joining;

import io.pinrelay.node.Failures;
import io.pinrelay.routing.NodeSummary;
import io.pinrelay.routing.rules.NodeState;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/** Carries out what the developer types, and shows each change in the nodes' states and accounts. */
public final class Controls {
    public static final String HELP = "Type kill, stop or start and a node's name, as in: kill eu. Ctrl-C stops all.";

    private static final int POLL_MILLIS = 250;

    private final LocalCluster cluster;
    private final PrintWriter out;
    private String shown = "";

    public Controls(LocalCluster cluster, PrintWriter out) {
        this.cluster = cluster;
        this.out = out;
    }

    /** The end of the input is no reason to stop, since a script may give none. */
    public void runUntil(CompletableFuture<Void> stop) throws InterruptedException {
        BlockingQueue<String> typed = new LinkedBlockingQueue<>();
        Thread.ofPlatform()
                .daemon()
                .start(() -> new BufferedReader(new InputStreamReader(System.in, UTF_8))
                        .lines()
                        .filter(line -> !line.isBlank())
                        .forEach(typed::add));
        while (!stop.isDone()) {
            showChange();
            String line = typed.poll(POLL_MILLIS, MILLISECONDS);
            if (line != null) {
                obey(line.strip().toLowerCase(Locale.ROOT).split("\\s+", 2));
            }
        }
    }

    private void obey(String[] words) {
        cluster.regions().stream()
                .filter(region -> words.length == 2 && region.name().equals(words[1]))
                .findFirst()
                .ifPresentOrElse(region -> obey(words[0], region), () -> out.println(HELP));
    }

    private void obey(String verb, Region region) {
        boolean running = cluster.isRunning(region);
        if (!verb.matches("kill|stop|start")) {
            out.println(HELP);
        } else if (running == verb.equals("start")) {
            out.println(region.name() + (running ? " is running already." : " is not running."));
        } else {
            switch (verb) {
                case "kill" -> cluster.kill(region);
                case "stop" -> cluster.stop(region);
                default -> cluster.start(region);
            }
        }
    }

    private void showChange() {
        String now;
        try {
            now = cluster.nodes().stream().map(Controls::describe).collect(joining("   "));
        } catch (Exception e) {
            now = "Postgres does not answer: " + Failures.reason(e);
        }
        if (!now.equals(shown)) {
            shown = now;
            out.println("now  | " + now);
        }
    }

    private static String describe(NodeSummary node) {
        return "%s: %s, %d %s"
                .formatted(
                        node.name(),
                        node.expired() && node.state() != NodeState.DOWN ? "silent" : node.state(),
                        node.accounts(),
                        node.accounts() == 1 ? "account" : "accounts");
    }
}
