package io.pinrelay.testkit;

import io.pinrelay.core.KafkaSettings;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/**
 * A real Kafka broker inside this JVM, on loopback. It returns from a stop on the same port and with its data. Topics
 * are not created by use, as in most clusters that someone looks after.
 */
public final class TestKafka implements AutoCloseable {
    private final int port = FreePorts.take(2);
    private final String folder = Scratch.folder("kafka").toString();
    private final String host;
    private KafkaRaftServer server;

    public TestKafka() {
        this("127.0.0.1");
    }

    /** @param host what clients are told to use, which must lead to loopback */
    public TestKafka(String host) {
        this.host = host;
        try {
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
                    .setClusterId(Uuid.randomUuid().toString())
                    .setNodeId(1)
                    .setControllerListenerName("CONTROLLER")
                    .addDirectory(folder)
                    .setMetadataLogDirectory(folder)
                    .run();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    /** As PINRELAY_KAFKA takes it. */
    public String servers() {
        return host + ":" + port;
    }

    public KafkaSettings settings() {
        return new KafkaSettings(Map.of("bootstrap.servers", servers()));
    }

    /** The caller closes it. */
    public Admin admin() {
        return Admin.create(Map.of("bootstrap.servers", servers()));
    }

    /** Does nothing if it runs. */
    public TestKafka start() {
        if (server == null) {
            server = new KafkaRaftServer(KafkaConfig.fromProps(configuration(), false), Time.SYSTEM);
            server.startup();
        }
        return this;
    }

    public void stop() {
        if (server != null) {
            server.shutdown();
            server.awaitShutdown();
            server = null;
        }
    }

    @Override
    public void close() {
        stop();
    }

    private Properties configuration() {
        String controller = "127.0.0.1:" + (port + 1);
        Properties all = new Properties();
        all.put("process.roles", "broker,controller");
        all.put("node.id", "1");
        all.put("log.dirs", folder);
        all.put("listeners", "PLAINTEXT://127.0.0.1:" + port + ",CONTROLLER://" + controller);
        all.put("advertised.listeners", "PLAINTEXT://" + servers());
        all.put("controller.listener.names", "CONTROLLER");
        all.put("controller.quorum.voters", "1@" + controller);
        all.put("auto.create.topics.enable", "false");
        all.put("group.initial.rebalance.delay.ms", "0");
        all.put("group.min.session.timeout.ms", "1000");
        all.put("broker.heartbeat.interval.ms", "250");
        all.put("offsets.topic.replication.factor", "1");
        all.put("offsets.topic.num.partitions", "1");
        all.put("transaction.state.log.replication.factor", "1");
        all.put("transaction.state.log.min.isr", "1");
        all.put("num.network.threads", "1");
        all.put("num.io.threads", "2");
        all.put("background.threads", "2");
        all.put("group.coordinator.threads", "1");
        all.put("log.cleaner.dedupe.buffer.size", "2097152");
        all.put("log.index.size.max.bytes", "65536");
        return all;
    }
}
