package io.pinrelay.session.mqtt;

import io.netty.handler.codec.mqtt.MqttQoS;
import io.netty.handler.codec.mqtt.MqttReasonCodes.SubAck;
import java.util.HashMap;
import java.util.List;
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

    private final Map<List<String>, Integer> granted = new HashMap<>();

    SubAck add(String filter, MqttQoS wanted) {
        if (filter.length() > LONGEST || !FILTER.matcher(filter).matches()) {
            return SubAck.TOPIC_FILTER_INVALID;
        }
        if (!filter.startsWith(ROOT)) {
            return SubAck.NOT_AUTHORIZED;
        }
        List<String> levels = levels(filter);
        if (granted.size() == MOST && !granted.containsKey(levels)) {
            return SubAck.QUOTA_EXCEEDED;
        }
        boolean acknowledged = wanted != MqttQoS.AT_MOST_ONCE;
        granted.put(levels, acknowledged ? 1 : 0);
        return acknowledged ? SubAck.GRANTED_QOS_1 : SubAck.GRANTED_QOS_0;
    }

    /** Whether it had that filter. */
    boolean remove(String filter) {
        return granted.remove(levels(filter)) != null;
    }

    /** The highest QoS of the filters that match, or {@link #NONE}. */
    int qosOf(String topic) {
        List<String> levels = levels(topic);
        return granted.entrySet().stream()
                .filter(filter -> matches(filter.getKey(), levels))
                .mapToInt(Map.Entry::getValue)
                .max()
                .orElse(NONE);
    }

    private static boolean matches(List<String> filter, List<String> topic) {
        for (int i = 0; i < filter.size(); i++) {
            String level = filter.get(i);
            if (level.equals("#")) {
                return true;
            }
            if (i == topic.size() || !(level.equals("+") || level.equals(topic.get(i)))) {
                return false;
            }
        }
        return filter.size() == topic.size();
    }

    private static List<String> levels(String topic) {
        return List.of(topic.split("/", -1));
    }
}
