package io.pinrelay.bench;

import io.pinrelay.bench.Load.Window;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The windows of two loads that took turns. */
record Duel(List<Window> subject, List<Window> yardstick) {
    interface Turn {
        Window take() throws IOException;
    }

    static Duel of(int runs, Turn subject, Turn yardstick) throws IOException {
        Duel duel = new Duel(new ArrayList<>(), new ArrayList<>());
        for (int run = 0; run < runs; run++) {
            duel.yardstick.add(yardstick.take());
            duel.subject.add(subject.take());
        }
        return duel;
    }

    double ratio(ToDoubleFunction<Window> figure) {
        return Report.medianRatio(subject, yardstick, figure);
    }

    String describeCpu() {
        return "%.2fx: %.2f against %.2f us of CPU"
                .formatted(
                        ratio(Window::cpuMicros),
                        Report.median(subject, Window::cpuMicros),
                        Report.median(yardstick, Window::cpuMicros));
    }

    String describeRate() {
        return "%.2fx: %,.0f against %,.0f a second"
                .formatted(
                        ratio(Window::perSecond),
                        Report.median(subject, Window::perSecond),
                        Report.median(yardstick, Window::perSecond));
    }
}
