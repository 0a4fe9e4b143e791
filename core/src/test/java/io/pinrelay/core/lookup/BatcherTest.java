package io.pinrelay.core.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatcherTest {
    private final List<Set<Integer>> questions = new ArrayList<>();
    private final List<Promise<Map<Integer, String>>> answers = new ArrayList<>();
    private final Batcher<Integer, String> batcher = new Batcher<>(keys -> {
        questions.add(Set.copyOf(keys));
        answers.add(Promise.promise());
        return answers.getLast().future();
    });

    @Test
    void keysThatComeDuringAQuestionShareTheNext() {
        Future<Optional<String>> first = batcher.get(1);
        Future<Optional<String>> again = batcher.get(1);
        Future<Optional<String>> unknown = batcher.get(2);

        answers.get(0).complete(Map.of(1, "old"));
        answers.get(1).complete(Map.of(1, "new"));

        assertThat(questions).containsExactly(Set.of(1), Set.of(1, 2));
        assertThat(first.result()).contains("old");
        assertThat(again.result()).contains("new");
        assertThat(unknown.result()).isEmpty();
    }

    @Test
    void aFailureEndsItsOwnQuestionOnly() {
        Future<Optional<String>> first = batcher.get(1);
        Future<Optional<String>> second = batcher.get(2);

        answers.get(0).fail("away");
        answers.get(1).complete(Map.of(2, "back"));

        assertThat(first.cause()).hasMessage("away");
        assertThat(second.result()).contains("back");
    }

    @Test
    void aCrowdIsAskedForInPartsOldestFirst() {
        IntStream.rangeClosed(0, 600).forEach(batcher::get);
        answers.get(0).complete(Map.of());
        answers.get(1).complete(Map.of());

        assertThat(questions).extracting(Set::size).containsExactly(1, 500, 100);
        assertThat(questions.get(2)).contains(501, 600);
    }
}
