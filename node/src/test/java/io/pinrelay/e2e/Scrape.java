package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Api;
import java.util.List;
import java.util.stream.Stream;

/** One answer of {@code /metrics}. */
record Scrape(String text) {
    static Scrape of(Api admin) {
        Api.Answer answer = admin.get("//metrics");
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
        return new Scrape(answer.text());
    }

    /** The sum of a metric's series that have these labels, such as {@code kind="app"}. There must be one. */
    double get(String metric, String... labels) {
        List<String> series = text.lines()
                .filter(line -> line.startsWith(metric + "{") || line.startsWith(metric + " "))
                .filter(line -> Stream.of(labels).allMatch(line::contains))
                .toList();
        assertThat(series).as("%s with %s", metric, List.of(labels)).isNotEmpty();
        return series.stream()
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }

    double since(Scrape earlier, String metric, String... labels) {
        return get(metric, labels) - earlier.get(metric, labels);
    }
}
