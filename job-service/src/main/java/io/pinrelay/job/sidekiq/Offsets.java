package io.pinrelay.job.sidekiq;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** The messages that have been read and not committed. Jobs finish in any order, but a commit passes only finished ones. */
final class Offsets {
    /** A message that carries a job, or {@link #NO_JOB}. */
    private static final class Message {
        final TopicPartition partition;
        final long offset;
        final String id;
        boolean open;

        Message(TopicPartition partition, long offset, String id) {
            this.partition = partition;
            this.offset = offset;
            this.id = id;
        }
    }

    private static final String NO_JOB = "";

    private final Map<TopicPartition, Deque<Message>> uncommitted = new HashMap<>();

    /** A job may have been published more than once. */
    private final Map<String, List<Message>> open = new HashMap<>();

    /** Notes a message that holds up commits until its job is finished. */
    void hold(TopicPartition partition, long offset, String id) {
        Message message = add(new Message(partition, offset, id));
        message.open = true;
        open.computeIfAbsent(id, first -> new ArrayList<>(1)).add(message);
    }

    /** Notes a message that needs nothing more. */
    void pass(TopicPartition partition, long offset) {
        pass(partition, offset, NO_JOB);
    }

    /** Notes a message whose job was finished earlier. */
    void pass(TopicPartition partition, long offset, String id) {
        add(new Message(partition, offset, id));
    }

    boolean holds(String id) {
        return open.containsKey(id);
    }

    void finish(String id) {
        open.getOrDefault(id, List.of()).forEach(message -> message.open = false);
        open.remove(id);
    }

    int size() {
        return uncommitted.values().stream().mapToInt(Deque::size).sum();
    }

    Map<TopicPartition, OffsetAndMetadata> committable() {
        Map<TopicPartition, OffsetAndMetadata> positions = new HashMap<>();
        uncommitted.forEach((partition, messages) -> messages.stream()
                .takeWhile(message -> !message.open)
                .reduce((earlier, later) -> later)
                .ifPresent(last -> positions.put(partition, new OffsetAndMetadata(last.offset + 1))));
        return positions;
    }

    /** Gives the ids of the jobs that the commit has passed. */
    List<String> committed(Map<TopicPartition, OffsetAndMetadata> positions) {
        List<String> ids = new ArrayList<>();
        positions.forEach((partition, position) -> {
            Deque<Message> messages = uncommitted.getOrDefault(partition, new ArrayDeque<>());
            while (!messages.isEmpty() && !messages.element().open && messages.element().offset < position.offset()) {
                ids.add(messages.remove().id);
            }
        });
        ids.removeIf(NO_JOB::equals);
        return ids;
    }

    /** Whoever gets these partitions reads on from the last commit. */
    void revoke(Collection<TopicPartition> partitions) {
        uncommitted.keySet().removeAll(partitions);
        open.values().forEach(messages -> messages.removeIf(message -> partitions.contains(message.partition)));
        open.values().removeIf(List::isEmpty);
    }

    private Message add(Message message) {
        uncommitted
                .computeIfAbsent(message.partition, first -> new ArrayDeque<>())
                .add(message);
        return message;
    }
}
