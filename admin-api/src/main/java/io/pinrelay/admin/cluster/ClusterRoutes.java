package io.pinrelay.admin.cluster;

import io.pinrelay.admin.api.ApiRequest;
import io.pinrelay.admin.api.Operations;
import io.pinrelay.admin.api.Routes;
import io.pinrelay.core.account.User;
import io.pinrelay.core.account.UserDirectory;
import io.pinrelay.core.placement.ClusterControl;
import io.pinrelay.core.placement.ClusterControl.Node;
import io.pinrelay.core.placement.ClusterControl.Residence;
import io.vertx.core.Future;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Nodes and regions, and the homes of accounts. */
public record ClusterRoutes(ClusterControl cluster, UserDirectory users) implements Routes {
    record Region(String name, List<String> nodes, long up, long accounts, long connections) {}

    @Override
    public List<String> parts() {
        return List.of("cluster.yaml");
    }

    @Override
    public void register(Operations on) {
        on.json("listNodes", request -> cluster.nodes());
        on.json("listRegions", request -> cluster.nodes().map(ClusterRoutes::regions));
        on.json("drainNode", request -> change(request, cluster::drain, "node.drain"));
        on.json("resumeNode", request -> change(request, cluster::resume, "node.resume"));
        on.json("removeNode", request -> change(request, cluster::remove, "node.remove"));
        on.json("getHome", request -> user(request).compose(user -> cluster.residenceOf(user.account())));
        on.json("moveHome", request -> user(request).compose(user -> move(request, user)));
    }

    private Future<Void> change(ApiRequest request, Function<String, Future<Void>> change, String action) {
        String node = request.text("name");
        return change.apply(node).compose(changed -> request.audit(action, node));
    }

    /** It is the wish that is audited, since that stands even if the hand-over has to be made up for later. */
    private Future<Residence> move(ApiRequest request, User user) {
        String kind = request.body().has("node") ? "node" : "region";
        String name = request.body().path(kind).asText();
        Future<Void> assigned = kind.equals("node")
                ? cluster.assignToNode(user.account(), name)
                : cluster.assignToRegion(user.account(), name);
        return assigned.compose(stored -> request.audit("account.move", user.label() + " to " + kind + " " + name))
                .compose(audited -> cluster.bringHome(user.account()));
    }

    private Future<User> user(ApiRequest request) {
        return users.find(request.text("email"), request.text("app"));
    }

    private static List<Region> regions(List<Node> nodes) {
        return nodes.stream()
                .collect(Collectors.groupingBy(Node::region, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(region -> region(region.getKey(), region.getValue()))
                .toList();
    }

    private static Region region(String name, List<Node> nodes) {
        return new Region(
                name,
                nodes.stream().map(Node::name).toList(),
                nodes.stream().filter(Node::takesAccounts).count(),
                nodes.stream().mapToLong(Node::accounts).sum(),
                nodes.stream().mapToLong(Node::connections).sum());
    }
}
