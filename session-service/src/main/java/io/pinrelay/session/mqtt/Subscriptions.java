package io.pinrelay.session.mqtt;

import io.netty.handler.codec.mqtt.MqttQoS;
import io.netty.handler.codec.mqtt.MqttReasonCodes.SubAck;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** The topic filters of one client, each with the QoS that it was granted. */
final class Subscriptions {
    static final int NONE = -1;

    private static final String ROOT = "downlink/";
    private static final int MOST = 256;
    private static final int LONGEST = 128;

    /** A wildcard is a whole level, and {@code #} is the last. */
    private static final Pattern FILTER = Pattern.compile("((\\+|[^/+#]*)/)*(\\+|#|[^/+#]*)");

    /** By filter, with a slash after its last level too. */
    private final Map<String, Integer> granted = new HashMap<>();

    SubAck add(String filter, MqttQoS wanted) {
        if (filter.length() > LONGEST || !FILTER.matcher(filter).matches()) {
            return SubAck.TOPIC_FILTER_INVALID;
        }
        if (!filter.startsWith(ROOT)) {
            return SubAck.NOT_AUTHORIZED;
        }
        String key = filter + '/';
        if (granted.size() == MOST && !granted.containsKey(key)) {
            return SubAck.QUOTA_EXCEEDED;
        }
        boolean acknowledged = wanted != MqttQoS.AT_MOST_ONCE;
        granted.put(key, acknowledged ? 1 : 0);
        return acknowledged ? SubAck.GRANTED_QOS_1 : SubAck.GRANTED_QOS_0;
    }

    /** Whether it had that filter. */
    boolean remove(String filter) {
        return granted.remove(filter + '/') != null;
    }

    /** The highest QoS of the filters that match, or {@link #NONE}. */
    int qosOf(String topic) {
        return qosOf("", topic.split("/", -1), 0);
    }

    /** Looks up each filter with this start that could match. A topic has few levels, and a client many filters. */
    private int qosOf(String start, String[] levels, int next) {
        int longer = next == levels.length
                ? granted.getOrDefault(start, NONE)
                : Math.max(qosOf(start + levels[next] + '/', levels, next + 1), qosOf(start + "+/", levels, next + 1));
        return Math.max(longer, granted.getOrDefault(start + "#/", NONE));
    }
}
