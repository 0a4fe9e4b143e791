package io.pinrelay.session.live;

import static java.util.Objects.requireNonNull;

import io.netty.util.NetUtil;
import io.pinrelay.core.account.LiveConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Calls the roll of an account's connections. Its loop calls this. */
public final class Roll {
    private Roll() {}

    /** Its apps, and then each dashboard's guests and devices. */
    public static List<LiveConnection> of(LiveAccount account) {
        List<LiveConnection> all = new ArrayList<>();
        add(account, account.apps(), "app", null, null, all);
        for (LiveDashboard dashboard : account.dashboards()) {
            add(account, dashboard.guests().connected(), "guest", dashboard.id(), null, all);
            for (LiveDevice device : dashboard.devices()) {
                add(account, device.connections, "device", dashboard.id(), device.id, all);
            }
        }
        return all;
    }

    /** The same as counting {@link #of} by kind, without a look at each device. */
    public static Map<String, Integer> count(Home home) {
        int all = 0;
        int apps = 0;
        int guests = 0;
        for (long id : home.accountIds()) {
            LiveAccount account = requireNonNull(home.find(id));
            all += account.connections();
            apps += account.apps().list().size();
            for (LiveDashboard dashboard : account.dashboards()) {
                guests += dashboard.guests().connected().list().size();
            }
        }
        return Map.of("app", apps, "guest", guests, "device", all - apps - guests);
    }

    private static void add(
            LiveAccount account,
            Peers peers,
            String kind,
            @Nullable Integer dashboard,
            @Nullable Integer device,
            List<LiveConnection> all) {
        for (Peer peer : peers.list()) {
            all.add(new LiveConnection(
                    account.owner(),
                    kind,
                    dashboard,
                    device,
                    NetUtil.toAddressString(peer.origin().client()),
                    peer.transport(),
                    peer.connectedAt(),
                    peer.droppedFrames()));
        }
    }
}
