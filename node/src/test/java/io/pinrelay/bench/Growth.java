package io.pinrelay.bench;

import io.pinrelay.bench.Load.Window;
import io.pinrelay.bench.Load.Work;

/** A node at the usual load, beside one with ten times the accounts, devices and readings. */
final class Growth {
    private static final int TIMES = 10;
    private static final Shape USUAL = Shape.of(40, 25);
    private static final Work USUAL_PACE = Work.perSecond(4_700);
    private static final Work TENFOLD_PACE = Work.perSecond(TIMES * USUAL_PACE.rate());

    private Growth() {}

    static void run(Lab lab) throws Exception {
        BenchNode usual = new BenchNode(lab, "The usual node", Lab.SERVER_CORE).start();
        BenchNode large = new BenchNode(lab, "The large node", Lab.SERVER_CORE).start();
        Load usualLoad = new Load(lab, usual, USUAL);
        Load largeLoad = new Load(lab, large, Shape.of(TIMES * USUAL.accounts(), USUAL.devices()));
        double seconds = lab.plan.seconds(3);
        usualLoad.connect();
        usualLoad.warmUp(TENFOLD_PACE, 3);
        largeLoad.connect();
        largeLoad.warmUp(TENFOLD_PACE, 3);
        Duel duel = Duel.of(
                lab.plan.runs(3),
                () -> largeLoad.measure(TENFOLD_PACE, seconds),
                () -> usualLoad.measure(USUAL_PACE, seconds));

        lab.report.note("10,000 devices against 1,000", duel.describeRate());
        lab.report.check("Each reading", duel.describeCpu(), "at most 1x", duel.ratio(Window::cpuMicros) <= 1);
        judge(
                lab,
                "The JVM, resident",
                large.jvm().residentMegabytes(),
                usual.jvm().residentMegabytes());
        judge(lab, "Its live heap", large.liveHeapBytes() / 1048576.0, usual.liveHeapBytes() / 1048576.0);
        judge(lab, "Postgres", large.postgresMegabytes(), usual.postgresMegabytes());
        usualLoad.close();
        largeLoad.close();
        usual.stopAndExpectStored(usualLoad.sent());
        large.stopAndExpectStored(largeLoad.sent());
    }

    private static void judge(Lab lab, String what, double large, double usual) {
        lab.report.check(
                what,
                "%.2fx: %.0f against %.0f MB".formatted(large / usual, large, usual),
                "at most " + TIMES + "x",
                large <= TIMES * usual);
    }
}
