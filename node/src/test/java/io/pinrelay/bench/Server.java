package io.pinrelay.bench;

import io.pinrelay.e2e.client.Endpoint;
import java.util.List;

/** What a {@link Load} is aimed at. */
interface Server {
    /** An account, as the load generator's roster has it. */
    record Tenant(long number, String email, String secret, List<String> tokens) {}

    String name();

    /** As the load generator calls it. */
    String protocol();

    Endpoint endpoint();

    /** Accounts that no other load has. */
    List<Tenant> enrol(Shape shape) throws Exception;

    /** Of all its processes, so far. */
    double cpuSeconds();

    /** The part of that which a JIT compiler took. */
    default double compilerSeconds() {
        return 0;
    }
}
