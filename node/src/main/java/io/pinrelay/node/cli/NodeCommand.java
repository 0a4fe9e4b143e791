package io.pinrelay.node.cli;

import static java.util.Objects.requireNonNullElse;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Host;
import io.pinrelay.routing.NodeSummary;
import io.pinrelay.routing.Nodes;
import io.pinrelay.routing.rules.NodeState;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.BiFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "node",
        description = "Manages the nodes of a cluster, from any machine that reaches its database.",
        subcommands = {
            NodeCommand.ListAll.class,
            NodeCommand.Drain.class,
            NodeCommand.Resume.class,
            NodeCommand.Remove.class
        })
final class NodeCommand {
    @Command(name = "list", description = "Lists the nodes.")
    static final class ListAll extends DatabaseCommand {
        @Override
        public void run() {
            Table table = new Table("NAME", "REGION", "STATE", "ACCOUNTS", "CONNECTIONS", "ADDRESS", "PUBLIC HOST");
            List<NodeSummary> nodes = withDatabase((vertx, database) -> new Nodes(database).list());
            for (NodeSummary node : nodes) {
                InetSocketAddress address = node.clusterAddress();
                table.add(
                        node.name(),
                        node.region(),
                        node.expired() && node.state() != NodeState.DOWN ? "silent" : node.state(),
                        node.accounts(),
                        node.connections(),
                        address == null ? "-" : Host.withPort(address.getHostString(), address.getPort()),
                        requireNonNullElse(node.publicHost(), "-"));
            }
            table.print(out());
        }
    }

    abstract static class OneNodeCommand extends DatabaseCommand {
        @Parameters(paramLabel = "NAME", description = "The node's name.")
        String name = "";

        final void withNodes(BiFunction<Vertx, Nodes, Future<Void>> work) {
            withDatabase((vertx, database) -> work.apply(vertx, new Nodes(database)));
        }
    }

    @Command(name = "drain", description = "Moves a node's accounts to the others, and waits until it has none.")
    static final class Drain extends OneNodeCommand {
        @Override
        public void run() {
            Promise<Void> end = Promise.promise();
            Future.fromCompletionStage(interrupted)
                    .onSuccess(
                            signal -> end.tryFail(new StartFailure("stopped waiting; " + name + " goes on draining")));
            withNodes((vertx, nodes) -> nodes.drain(name).compose(asked -> {
                nodes.awaitDrained(vertx, name).onComplete(end::tryComplete, end::tryFail);
                return end.future();
            }));
            out().println(name + " is drained. It takes accounts again once it is resumed or restarted.");
        }
    }

    @Command(name = "resume", description = "Calls a drain off, so that the node takes accounts again.")
    static final class Resume extends OneNodeCommand {
        @Override
        public void run() {
            withNodes((vertx, nodes) -> nodes.resume(name));
            out().println(name + " takes accounts again.");
        }
    }

    @Command(name = "remove", description = "Declares a dead node gone, so that the others take its accounts.")
    static final class Remove extends OneNodeCommand {
        @Override
        public void run() {
            withNodes((vertx, nodes) -> nodes.remove(name));
            out().println(name + " is marked down.");
        }
    }
}
