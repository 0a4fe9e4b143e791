package io.pinrelay.admin.users;

import io.pinrelay.admin.api.ApiRequest;
import io.pinrelay.admin.api.Operations;
import io.pinrelay.admin.api.Routes;
import io.pinrelay.core.account.AuditLog;
import io.vertx.core.Future;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reading the audit log. */
public record AuditRoutes(AuditLog log) implements Routes {
    record Page(List<AuditLog.Entry> entries, @Nullable Long next) {}

    @Override
    public List<String> parts() {
        return List.of("audit.yaml");
    }

    @Override
    public void register(Operations on) {
        on.json("readAudit", this::read);
    }

    private Future<Page> read(ApiRequest request) {
        int limit = request.integer("limit");
        return log.before(request.has("before") ? request.number("before") : Long.MAX_VALUE, limit + 1)
                .map(entries -> entries.size() > limit
                        ? new Page(
                                entries.subList(0, limit),
                                entries.get(limit - 1).id())
                        : new Page(entries, null));
    }
}
