package io.pinrelay.job.sidekiq;

import com.google.protobuf.InvalidProtocolBufferException;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.job.intake.Admission;
import java.time.Instant;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * A message of the topic, which anyone may have published, and the job in it.
 *
 * @param flaw why there is no job, or null
 */
record Reading(
        ConsumerRecord<byte[], byte[]> message,
        Job job,
        @Nullable String flaw) {
    private static final Pattern ID = Pattern.compile("[0-9a-f]{24}");
    private static final long LAST_MILLI = Instant.parse("9999-12-31T00:00:00Z").toEpochMilli();

    static Reading of(ConsumerRecord<byte[], byte[]> message) {
        try {
            Job job = Job.parseFrom(message.value() == null ? new byte[0] : message.value());
            if (job.getCreatedAt() == 0) {
                job = job.toBuilder()
                        .setCreatedAt(Math.max(0, message.timestamp()))
                        .build();
            }
            return new Reading(message, job, flaw(job));
        } catch (InvalidProtocolBufferException e) {
            return new Reading(message, Job.getDefaultInstance(), "it is not a protobuf Job");
        }
    }

    TopicPartition partition() {
        return new TopicPartition(message.topic(), message.partition());
    }

    boolean isFlawed() {
        return flaw != null;
    }

    String complaint() {
        return "partition " + message.partition() + ", offset " + message.offset() + ": " + flaw;
    }

    boolean isFromOutbox() {
        return message.headers().lastHeader(Topic.FROM_OUTBOX) != null;
    }

    private static @Nullable String flaw(Job job) {
        if (!ID.matcher(job.getId()).matches()) {
            return "its id is not 24 lower-case hex digits";
        } else if (job.getWorkCase() == Job.WorkCase.WORK_NOT_SET) {
            return "it has no work of a known kind";
        } else if (!isTime(job.getCreatedAt()) || !isTime(job.getNotBefore())) {
            return "its times are not epoch milliseconds";
        } else if (job.getSerializedSize() > Admission.JOB_BYTES) {
            return "it is larger than " + (Admission.JOB_BYTES >> 10) + " KiB";
        }
        return null;
    }

    private static boolean isTime(long millis) {
        return millis >= 0 && millis <= LAST_MILLI;
    }
}
