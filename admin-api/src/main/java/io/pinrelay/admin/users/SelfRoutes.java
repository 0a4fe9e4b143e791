package io.pinrelay.admin.users;

import io.pinrelay.admin.api.ApiRequest;
import io.pinrelay.admin.api.Operations;
import io.pinrelay.admin.api.Routes;
import io.pinrelay.admin.users.UserViews.View;
import io.pinrelay.core.account.PasswordCodes;
import io.pinrelay.core.account.UserChanges;
import io.pinrelay.core.account.UserDirectory;
import io.vertx.core.Future;
import java.net.InetAddress;
import java.util.List;

/** What users do with their own accounts. */
public record SelfRoutes(UserDirectory directory, UserViews views, UserChanges changes, PasswordCodes codes)
        implements Routes {
    @Override
    public List<String> parts() {
        return List.of("self.yaml");
    }

    @Override
    public void register(Operations on) {
        on.json("register", this::signUp);
        on.json("getMe", request -> views.of(request.caller().account()));
        on.json("changePassword", this::changePassword);
        on.json("deleteMe", this::delete);
        on.json(
                "forgotPassword",
                request -> codes.request(field(request, "email"), field(request, "app"), from(request)));
        on.json(
                "resetPassword",
                request -> codes.redeem(field(request, "code"), field(request, "password"), from(request))
                        .compose(views::of));
    }

    private Future<View> signUp(ApiRequest request) {
        return changes.register(
                        field(request, "email"), field(request, "app"), field(request, "password"), from(request))
                .compose(directory::find)
                .compose(user -> request.auditAs(user.label(), "user.register", user.label())
                        .map(user))
                .compose(views::of);
    }

    private Future<Void> changePassword(ApiRequest request) {
        return directory
                .find(request.caller().account())
                .compose(user -> changes.changePassword(
                                user, field(request, "password"), field(request, "newPassword"), from(request))
                        .compose(set -> request.audit("password.set", user.label())));
    }

    /** A token that was left lying about must not be enough to destroy the account. */
    private Future<Void> delete(ApiRequest request) {
        return directory
                .find(request.caller().account())
                .compose(user -> changes.confirm(user, field(request, "password"), from(request))
                        .compose(confirmed -> changes.delete(user.account()))
                        .compose(deleted -> request.audit("user.delete", user.label())));
    }

    private static String field(ApiRequest request, String name) {
        return request.body().path(name).asText();
    }

    private static InetAddress from(ApiRequest request) {
        return request.origin().client();
    }
}
