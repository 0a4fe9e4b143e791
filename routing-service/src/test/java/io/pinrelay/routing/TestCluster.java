package io.pinrelay.routing;

import static io.pinrelay.testkit.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import io.pinrelay.core.Hop;
import io.pinrelay.core.lookup.SharedCache;
import io.pinrelay.core.placement.Fence;
import io.pinrelay.core.placement.RemoteNode;
import io.pinrelay.core.placement.Tenants;
import io.pinrelay.core.placement.Tenure;
import io.pinrelay.core.storage.Database;
import io.pinrelay.routing.mesh.Mesh;
import io.pinrelay.testkit.TestPostgres;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;

/** Routing services on a real Postgres, with a mesh, a shared cache and tenants that a test can watch and break. */
final class TestCluster implements SharedCache {
    final TestPostgres postgres = new TestPostgres("routing");
    final Map<String, String> cached = new ConcurrentHashMap<>();

    private final Vertx vertx;
    private final Map<UUID, Node> joined = new ConcurrentHashMap<>();

    TestCluster(Vertx vertx) {
        this.vertx = vertx;
    }

    /** The name gives the id, and without its digits the region. */
    static NodeIdentity identity(String name, boolean clustered) {
        return identity(UUID.nameUUIDFromBytes(name.getBytes(UTF_8)), name, clustered);
    }

    static NodeIdentity identity(UUID id, String name, boolean clustered) {
        var address = clustered ? new InetSocketAddress(InetAddress.getLoopbackAddress(), 5701) : null;
        return new NodeIdentity(id, name, name.replaceAll("\\d", ""), address, 2, name, 8080, 9443);
    }

    Database database(String user) {
        return new Database(vertx, postgres.optionsFor(user), 2, Duration.ofSeconds(30));
    }

    Node start(NodeIdentity identity) {
        Node node = new Node(identity);
        vertx.deployVerticle(node.service).await();
        node.service.serve(node);
        return node;
    }

    /** Returns when each of them has read that all are open. */
    List<Node> start(String... names) {
        List<Node> nodes =
                List.of(names).stream().map(name -> start(identity(name, true))).toList();
        await().until(() -> postgres.number("select count(*) from routing.node where state = 'up' and not open") == 0);
        awaitReadings(nodes);
        return nodes;
    }

    /** Returns when each of these nodes has read Postgres as it is now. */
    static void awaitReadings(List<Node> nodes) {
        Map<Node, Integer> before = nodes.stream().collect(toMap(node -> node, node -> node.readings.get()));
        await().until(() -> nodes.stream().allMatch(node -> node.readings.get() >= before.get(node) + 2));
    }

    void expire(String name) {
        postgres.execute("update routing.node set lease_ends = now() where name = '" + name + "'");
    }

    long nodesThatAre(String state) {
        return postgres.number("select count(*) from routing.node where state = '" + state + "'");
    }

    long accountsOf(String name) {
        return postgres.number("select count(*) from routing.placement p join routing.node n"
                + " on n.id = p.node and n.term = p.term where name = '" + name + "'");
    }

    @Override
    public Future<Map<String, String>> get(Collection<String> keys) {
        return Future.succeededFuture(keys.stream().filter(cached::containsKey).collect(toMap(k -> k, cached::get)));
    }

    @Override
    public void put(Map<String, String> entries) {
        cached.putAll(entries);
    }

    final class Node implements Mesh, Tenants {
        final NodeIdentity identity;
        final RoutingService service;
        final Set<Long> inMemory = ConcurrentHashMap.newKeySet();
        final Map<Long, String> sentOn = new ConcurrentHashMap<>();
        final List<Integer> batches = new CopyOnWriteArrayList<>();
        final AtomicInteger timesForgotten = new AtomicInteger();
        final AtomicInteger timesTunnelsClosed = new AtomicInteger();
        volatile boolean flushFails;

        private final Database accounts;
        private final AtomicInteger readings = new AtomicInteger();
        private volatile Function<Buffer, Future<Buffer>> handler;

        private Node(NodeIdentity identity) {
            this.identity = identity;
            String user = identity.name();
            accounts = database("sessions");
            service = new RoutingService(
                    database(user), database(user), identity, identity.isClustered() ? this : null, TestCluster.this);
        }

        /** The name of the account's home. */
        Future<String> locate(long account, boolean byDevice) {
            return service.router()
                    .locate(account, byDevice, false)
                    .map(home -> home.map(RemoteNode::publicHost).orElse(home.isEmpty() ? identity.name() : "tunnel"));
        }

        String homeOf(long account) {
            return locate(account, false).await();
        }

        Future<Tenure> claim(long account) {
            return service.placement().claim(account).onSuccess(tenure -> inMemory.add(account));
        }

        Set<Tenure> lock(Tenure... tenures) {
            return accounts.transaction(sql -> service.placement().lock(sql, List.of(tenures)))
                    .await();
        }

        void stop() {
            vertx.undeploy(service.deploymentID()).await();
        }

        void leaveMesh() {
            joined.remove(identity.id());
        }

        void joinMesh() {
            joined.put(identity.id(), this);
        }

        /** Postgres goes first: a node that renews after it has left the mesh counts as alive. */
        void isolate() {
            postgres.cutOff(identity.name());
            leaveMesh();
        }

        void heal() {
            postgres.letIn(identity.name());
            joinMesh();
        }

        @Override
        public Future<Void> join(Collection<InetSocketAddress> peers, Function<Buffer, Future<Buffer>> answer) {
            Context context = vertx.getOrCreateContext();
            handler = message -> Hop.to(context, () -> answer.apply(message));
            joinMesh();
            return Future.succeededFuture();
        }

        @Override
        public void peers(Collection<InetSocketAddress> peers) {
            readings.incrementAndGet();
        }

        @Override
        public Set<UUID> members() {
            return joined.containsKey(identity.id()) ? new HashSet<>(joined.keySet()) : Set.of(identity.id());
        }

        @Override
        public Future<Buffer> ask(UUID node, Buffer message) {
            Node to = members().contains(node) ? joined.get(node) : null;
            return to == null ? Future.failedFuture("away") : to.handler.apply(message);
        }

        @Override
        public void tellAll(Buffer message) {
            members().stream().filter(node -> !node.equals(identity.id())).forEach(node -> ask(node, message));
        }

        @Override
        public Future<Void> leave() {
            leaveMesh();
            return Future.succeededFuture();
        }

        @Override
        public Future<List<Long>> accounts() {
            return Future.succeededFuture(List.copyOf(inMemory));
        }

        @Override
        public Future<byte[]> answer(byte[] call) {
            return Future.succeededFuture(call);
        }

        @Override
        public Future<Void> storeFor(Fence fence, byte[] cells) {
            return Future.failedFuture("these nodes have no cells");
        }

        @Override
        public Future<Integer> connections() {
            return Future.succeededFuture(2 * inMemory.size());
        }

        @Override
        public Future<Void> handOver(List<Long> leaving, Supplier<Future<Map<Long, RemoteNode>>> move) {
            batches.add(leaving.size());
            leaving.forEach(inMemory::remove);
            return flushFails
                    ? Future.failedFuture("cannot flush")
                    : move.get()
                            .onSuccess(homes -> homes.forEach((id, home) -> sentOn.put(id, home.publicHost())))
                            .mapEmpty();
        }

        @Override
        public Future<Void> closeTunnels() {
            timesTunnelsClosed.incrementAndGet();
            return Future.succeededFuture();
        }

        @Override
        public Future<Void> forgetAll() {
            inMemory.clear();
            timesForgotten.incrementAndGet();
            return Future.succeededFuture();
        }
    }
}
