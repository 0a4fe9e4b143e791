package io.pinrelay.routing.mesh;

import static com.hazelcast.spi.properties.ClusterProperty.CONNECT_ALL_WAIT_SECONDS;
import static com.hazelcast.spi.properties.ClusterProperty.DISCOVERY_SPI_ENABLED;
import static com.hazelcast.spi.properties.ClusterProperty.EVENT_THREAD_COUNT;
import static com.hazelcast.spi.properties.ClusterProperty.GENERIC_OPERATION_THREAD_COUNT;
import static com.hazelcast.spi.properties.ClusterProperty.HEALTH_MONITORING_LEVEL;
import static com.hazelcast.spi.properties.ClusterProperty.HEARTBEAT_INTERVAL_SECONDS;
import static com.hazelcast.spi.properties.ClusterProperty.IO_THREAD_COUNT;
import static com.hazelcast.spi.properties.ClusterProperty.LOGGING_ENABLE_DETAILS;
import static com.hazelcast.spi.properties.ClusterProperty.LOGGING_TYPE;
import static com.hazelcast.spi.properties.ClusterProperty.MASTERSHIP_CLAIM_TIMEOUT_SECONDS;
import static com.hazelcast.spi.properties.ClusterProperty.MAX_JOIN_MERGE_TARGET_SECONDS;
import static com.hazelcast.spi.properties.ClusterProperty.MAX_JOIN_SECONDS;
import static com.hazelcast.spi.properties.ClusterProperty.MAX_NO_HEARTBEAT_SECONDS;
import static com.hazelcast.spi.properties.ClusterProperty.MAX_WAIT_SECONDS_BEFORE_JOIN;
import static com.hazelcast.spi.properties.ClusterProperty.MEMBER_LIST_PUBLISH_INTERVAL_SECONDS;
import static com.hazelcast.spi.properties.ClusterProperty.MERGE_FIRST_RUN_DELAY_SECONDS;
import static com.hazelcast.spi.properties.ClusterProperty.MERGE_NEXT_RUN_DELAY_SECONDS;
import static com.hazelcast.spi.properties.ClusterProperty.PARTITION_COUNT;
import static com.hazelcast.spi.properties.ClusterProperty.PARTITION_OPERATION_THREAD_COUNT;
import static com.hazelcast.spi.properties.ClusterProperty.PHONE_HOME_ENABLED;
import static com.hazelcast.spi.properties.ClusterProperty.PREFER_IPv4_STACK;
import static com.hazelcast.spi.properties.ClusterProperty.RESPONSE_THREAD_COUNT;
import static com.hazelcast.spi.properties.ClusterProperty.SHUTDOWNHOOK_ENABLED;
import static com.hazelcast.spi.properties.ClusterProperty.SLOW_OPERATION_DETECTOR_ENABLED;
import static com.hazelcast.spi.properties.ClusterProperty.SOCKET_BIND_ANY;
import static com.hazelcast.spi.properties.ClusterProperty.WAIT_SECONDS_BEFORE_JOIN;

import com.hazelcast.config.AdvancedNetworkConfig;
import com.hazelcast.config.ClassFilter;
import com.hazelcast.config.Config;
import com.hazelcast.config.JavaSerializationFilterConfig;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.config.ServerSocketEndpointConfig;
import com.hazelcast.spi.discovery.integration.DiscoveryService;
import com.hazelcast.spi.properties.HazelcastProperty;
import java.net.InetSocketAddress;
import java.time.Duration;

/** Hazelcast cut down to membership. */
final class MemberConfig {
    /** The member attribute that holds a node's {@link Mailbox}. Vert.x takes its node id from it. */
    static final String MAILBOX = "__vertx.nodeId";

    /** A node that is silent for this long is frozen or cut off. A killed one is known by its closed port. */
    static final Duration SILENCE = Duration.ofSeconds(7);

    private final Config config = new Config();

    private MemberConfig() {}

    static Config of(MeshSettings settings, DiscoveryService discovery) {
        MemberConfig member = new MemberConfig();
        member.config.setClusterName(settings.cluster());
        member.config
                .getMemberAttributeConfig()
                .setAttribute(MAILBOX, settings.mailbox().address());
        member.listenOn(settings.address());
        member.findPeersBy(discovery);
        member.noticeFaultsSoon();
        member.allowOnlyOwnClasses();
        member.trim();
        return member.config;
    }

    /** An advanced network has only the endpoints that it is given: none for clients, REST or memcached. */
    private void listenOn(InetSocketAddress address) {
        ServerSocketEndpointConfig members = new ServerSocketEndpointConfig()
                .setPort(address.getPort())
                .setPortAutoIncrement(false)
                .setReuseAddress(true);
        members.setSocketConnectTimeoutSeconds(2);
        config.getAdvancedNetworkConfig().setEnabled(true).setMemberEndpointConfig(members);
        config.setProperty("hazelcast.local.localAddress", address.getAddress().getHostAddress());
        set(SOCKET_BIND_ANY, false);
        // It would turn IPv6 off for the whole process.
        set(PREFER_IPv4_STACK, false);
    }

    private void findPeersBy(DiscoveryService discovery) {
        AdvancedNetworkConfig network = config.getAdvancedNetworkConfig();
        JoinConfig join = network.getJoin();
        join.getMulticastConfig().setEnabled(false);
        join.getAutoDetectionConfig().setEnabled(false);
        join.getDiscoveryConfig().setDiscoveryServiceProvider(_ -> discovery);
        // How long nodes that start together look for a master before they choose one.
        join.getTcpIpConfig().setConnectionTimeoutSeconds(2);
        set(DISCOVERY_SPI_ENABLED, true);
        set(WAIT_SECONDS_BEFORE_JOIN, 0);
        set(MAX_WAIT_SECONDS_BEFORE_JOIN, 0);
        set(MAX_JOIN_SECONDS, 10);
        set(CONNECT_ALL_WAIT_SECONDS, 1);
        set(MERGE_FIRST_RUN_DELAY_SECONDS, 1);
        set(MERGE_NEXT_RUN_DELAY_SECONDS, 1);
        set(MAX_JOIN_MERGE_TARGET_SECONDS, 5);
    }

    private void noticeFaultsSoon() {
        set(HEARTBEAT_INTERVAL_SECONDS, 1);
        set(MAX_NO_HEARTBEAT_SECONDS, SILENCE.toSeconds());
        set(MASTERSHIP_CLAIM_TIMEOUT_SECONDS, SILENCE.toSeconds());
        set(MEMBER_LIST_PUBLISH_INTERVAL_SECONDS, 5);
    }

    /** Java serialization carries nothing between members but exceptions, and reflection nothing at all. */
    private void allowOnlyOwnClasses() {
        JavaSerializationFilterConfig filter = new JavaSerializationFilterConfig().setDefaultsDisabled(true);
        filter.getWhitelist()
                .addPrefixes("com.hazelcast.", "java.util.Collections$")
                .addPackages("java.lang")
                .addClasses("[Ljava.lang.StackTraceElement;", "java.util.ArrayList", "java.io.IOException");
        var nothing =
                new JavaSerializationFilterConfig().setDefaultsDisabled(true).setWhitelist(new ClassFilter());
        config.getSerializationConfig()
                .setJavaSerializationFilterConfig(filter)
                .getCompactSerializationConfig()
                .setZeroConfigFilter(nothing);
    }

    private void trim() {
        config.getJetConfig().setEnabled(false);
        config.getMetricsConfig().setEnabled(false);
        set(PHONE_HOME_ENABLED, false);
        set(SHUTDOWNHOOK_ENABLED, false);
        set(SLOW_OPERATION_DETECTOR_ENABLED, false);
        set(HEALTH_MONITORING_LEVEL, "OFF");
        set(LOGGING_TYPE, "slf4j");
        // The details include the cluster's name.
        set(LOGGING_ENABLE_DETAILS, false);
        set(PARTITION_COUNT, 31);
        set(PARTITION_OPERATION_THREAD_COUNT, 2);
        set(GENERIC_OPERATION_THREAD_COUNT, 2);
        set(RESPONSE_THREAD_COUNT, 1);
        set(IO_THREAD_COUNT, 1);
        set(EVENT_THREAD_COUNT, 1);
    }

    private void set(HazelcastProperty property, Object value) {
        config.setProperty(property.getName(), value.toString());
    }
}
