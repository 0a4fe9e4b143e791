package io.pinrelay.bench;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.onPins;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Account;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** An app moves one widget and waits for the answer, on a dashboard of 200 widgets and on one of 2 in turn. */
final class Edits {
    private static final int UPDATE_WIDGET = 34;

    private Edits() {}

    static void run(Lab lab) throws IOException {
        BenchNode node = BenchNode.started(lab);
        compare(lab, node, "Sliders", id -> onPin("SLIDER", id, "V" + id, "label: 'Slider %d', y: %<d".formatted(id)));
        compare(
                lab,
                node,
                "Widgets with three pins and a long label",
                id -> onPins(
                        "RGB",
                        id,
                        List.of("V" + id, "V" + (id + 1), "V" + (id + 2)),
                        "y: %d, label: 'The colour of lamp %<d, in the hall by the stairs'".formatted(id)));
    }

    private static void compare(Lab lab, BenchNode node, String what, IntFunction<ObjectNode> widget) {
        List<Double> large = new ArrayList<>();
        List<Double> small = new ArrayList<>();
        try (Account with200 = account(node, 200, widget);
                Account with2 = account(node, 2, widget)) {
            // The first half warms up.
            long end = System.nanoTime() + (long) (2e9 * lab.plan.runs(3) * lab.plan.seconds(1));
            do {
                ObjectNode moved = widget.apply(1).put("x", 1 + large.size());
                large.add(millisToStore(with200, moved));
                small.add(millisToStore(with2, moved));
            } while (System.nanoTime() < end);
            assertThat(with200.app().load("1").at("/widgets/1/x").asInt()).isEqualTo(large.size());
        }
        double many = medianOfSecondHalf(large);
        double few = medianOfSecondHalf(small);
        lab.report.check(
                what, "%.2fx: %.2f against %.2f ms".formatted(many / few, many, few), "at most 2x", many <= 2 * few);
    }

    private static Account account(BenchNode node, int widgets, IntFunction<ObjectNode> widget) {
        return Account.register(node.endpoint())
                .with(dashboard(IntStream.range(0, widgets).mapToObj(widget).toArray(ObjectNode[]::new)));
    }

    private static double millisToStore(Account account, ObjectNode widget) {
        String body = "1·" + widget;
        long start = System.nanoTime();
        account.app().ok(UPDATE_WIDGET, body);
        return (System.nanoTime() - start) / 1e6;
    }

    private static double medianOfSecondHalf(List<Double> times) {
        return Report.median(times.subList(times.size() / 2, times.size()), time -> time);
    }
}
