package io.pinrelay.node.legacy;

import io.pinrelay.core.StartFailure;
import io.pinrelay.session.imports.Arrival;
import io.pinrelay.session.imports.Arrival.Outcome;
import io.pinrelay.session.imports.Findings;
import io.pinrelay.session.imports.Findings.Finding;
import io.pinrelay.session.imports.Findings.Weight;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Collection;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/** What the operator reads while an import runs: its progress, and each finding as it is made. */
public final class Report {
    private static final long PROGRESS_NANOS = Duration.ofSeconds(5).toNanos();

    /** Names come from users, and must not steer a terminal. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}]");

    private final PrintWriter out;
    private final BooleanSupplier interrupted;
    private long stageBegan = System.nanoTime();
    private long lastProgress = stageBegan;
    private int problems;
    private boolean lockout;

    public Report(PrintWriter out, BooleanSupplier interrupted) {
        this.out = out;
        this.interrupted = interrupted;
    }

    public int problems() {
        return problems;
    }

    /** Whether some devices' tokens may be missing. */
    public boolean leftBoardsOut() {
        return lockout;
    }

    public static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    Findings findings() {
        return new Findings(this::add);
    }

    void begin() {
        stageBegan = System.nanoTime();
        lastProgress = stageBegan;
    }

    /** It is also where an import stops when it is asked to. */
    void progress(String stage, int done, int all) {
        if (interrupted.getAsBoolean()) {
            throw new StartFailure("the import was stopped: run it again to finish it");
        }
        if (System.nanoTime() - lastProgress >= PROGRESS_NANOS) {
            lastProgress = System.nanoTime();
            print(stage + ": " + number(done) + " of " + number(all));
        }
    }

    void endAccounts(Collection<Arrival> arrivals) {
        end(String.format(
                Locale.ROOT,
                "Accounts: %,d new, %,d changed, %,d unchanged, with %s and %s",
                having(arrivals, Outcome.NEW),
                having(arrivals, Outcome.CHANGED),
                having(arrivals, Outcome.UNCHANGED) + having(arrivals, Outcome.OUTDATED),
                count(arrivals.stream().mapToLong(Arrival::dashboards).sum(), "dashboard"),
                count(arrivals.stream().mapToLong(Arrival::deviceCount).sum(), "device")));
    }

    void stillUnfinished(String folder) {
        print("note: the import of " + folder
                + " is unfinished, so an unknown token still gets status 19 in place of 9");
    }

    void end(String result) {
        long now = System.nanoTime();
        print(String.format(Locale.ROOT, "%s (%.1f s)", result, (now - stageBegan) / 1e9));
        stageBegan = now;
    }

    private static long having(Collection<Arrival> arrivals, Outcome outcome) {
        return arrivals.stream().filter(arrival -> arrival.outcome() == outcome).count();
    }

    private void add(Finding finding) {
        problems += finding.weight() == Weight.NOTE ? 0 : 1;
        lockout |= finding.weight() == Weight.LOCKOUT;
        print((finding.weight() == Weight.NOTE ? "note: " : "problem: ") + finding.text());
    }

    private void print(String line) {
        out.println(UNPRINTABLE.matcher(line).replaceAll("?"));
        out.flush();
    }
}
