package io.pinrelay.session;

import io.pinrelay.core.lookup.SharedCache;
import io.pinrelay.core.placement.Deputies;
import io.pinrelay.core.placement.Placement;
import io.pinrelay.core.placement.Router;
import io.pinrelay.core.placement.TunnelSettings;
import org.jspecify.annotations.Nullable;

/** What sessions need to know of the cluster. A single node has no tunnel. */
public record Routing(
        Placement placement,
        Router router,
        Deputies deputies,
        SharedCache cache,
        @Nullable TunnelSettings tunnel) {}
