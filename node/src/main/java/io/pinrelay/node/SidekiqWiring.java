package io.pinrelay.node;

import static io.pinrelay.node.Settings.require;

import io.pinrelay.core.StartFailure;
import io.pinrelay.core.Trouble;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.storage.Database;
import io.pinrelay.job.sidekiq.Bridge;
import io.pinrelay.job.sidekiq.Published;
import io.pinrelay.job.sidekiq.SidekiqSettings;
import io.pinrelay.job.sidekiq.SidekiqSettings.Format;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** From the settings to the Sidekiq bridge. */
final class SidekiqWiring {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,6})\\h*([mg])i?b?");

    /** Below this, the largest job might never fit. */
    private static final long LEAST_MEMORY = 16 << 20;

    private SidekiqWiring() {}

    static @Nullable SidekiqSettings settings(SettingValues values) {
        String url = values.optional(Setting.SIDEKIQ_URL, ClusterSettings::redis);
        Set<Job.WorkCase> kinds = values.get(Setting.SIDEKIQ_JOBS, SidekiqWiring::kinds);
        String queue = values.get(Setting.SIDEKIQ_QUEUE, SidekiqWiring::queue);
        Format format = values.get(Setting.SIDEKIQ_FORMAT, SidekiqWiring::format);
        int maxQueue = values.get(Setting.SIDEKIQ_MAX_QUEUE, text -> Settings.number(text, 1, 1_000_000));
        long maxMemory = values.get(Setting.SIDEKIQ_MAX_MEMORY, SidekiqWiring::size);
        return url == null ? null : new SidekiqSettings(url, kinds, queue, format, maxQueue, maxMemory);
    }

    /** Starts what the settings ask of a node, which may be nothing. */
    static void start(Assembly node) {
        SidekiqSettings sidekiq = node.settings().sidekiq();
        if (sidekiq != null && node.settings().bridge()) {
            startBridge(node);
        } else {
            recallFromKafka(node);
        }
    }

    static void startBridge(Assembly process) {
        Settings settings = process.settings();
        if (settings.sidekiq() == null) {
            throw new StartFailure("set " + Setting.SIDEKIQ_URL.variable() + " to the Redis that Sidekiq uses");
        }
        recallFromKafka(process);
        Vertx vertx = process.vertx();
        String bridge = new Bridge(settings.sidekiq(), settings.kafka(), process.database(3, PATIENCE), process.clock())
                .deployOn(vertx)
                .await();
        process.teardown().add("the Sidekiq bridge", Bridge.SECONDS_TO_STOP + 2, () -> vertx.undeploy(bridge));
    }

    /** Earlier settings may have left jobs on the topic that nobody will read now. */
    private static void recallFromKafka(Assembly process) {
        SidekiqSettings sidekiq = process.settings().sidekiq();
        Database database = process.database(1, PATIENCE);
        new Published(database, process.clock())
                .recallExcept(sidekiq == null || process.settings().kafka() == null ? Set.of() : sidekiq.kinds())
                .onFailure(
                        new Trouble(Bridge.class, "Jobs that were published on Kafka may wait for two minutes")::report)
                .eventually(database::close);
    }

    private static Set<Job.WorkCase> kinds(String text) {
        if (text.equalsIgnoreCase("all")) {
            return EnumSet.complementOf(EnumSet.of(Job.WorkCase.WORK_NOT_SET));
        }
        require(
                text.matches("(?i)((mail|push|webhook|tweet|sms)([,\\h]+|$))+"),
                "some of mail, push, webhook, tweet and sms with commas between them, or all",
                text);
        return Arrays.stream(text.toUpperCase(Locale.ROOT).split("[,\\h]+"))
                .map(Job.WorkCase::valueOf)
                .collect(Collectors.toUnmodifiableSet());
    }

    /** Sidekiq's command line gives a comma another meaning. */
    private static String queue(String text) {
        require(text.matches("[^\\s,]+"), "the name of one queue", text);
        return text;
    }

    private static Format format(String text) {
        require(text.matches("(?i)plain|activejob"), "plain or activejob", text);
        return Format.valueOf(text.toUpperCase(Locale.ROOT));
    }

    private static long size(String text) {
        Matcher parts = SIZE.matcher(text);
        long bytes = parts.matches()
                ? Long.parseLong(parts.group(1)) << (parts.group(2).equalsIgnoreCase("g") ? 30 : 20)
                : 0;
        require(bytes >= LEAST_MEMORY, "a size of 16mb or more, such as 256mb or 2gb", text);
        return bytes;
    }
}
