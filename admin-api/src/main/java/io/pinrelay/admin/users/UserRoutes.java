package io.pinrelay.admin.users;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.admin.api.ApiRequest;
import io.pinrelay.admin.api.Operations;
import io.pinrelay.admin.api.Routes;
import io.pinrelay.admin.users.UserViews.View;
import io.pinrelay.core.account.PasswordCodes;
import io.pinrelay.core.account.PasswordCodes.Code;
import io.pinrelay.core.account.User;
import io.pinrelay.core.account.UserChanges;
import io.pinrelay.core.account.UserDirectory;
import io.vertx.core.Future;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What admins do with users. */
public record UserRoutes(UserDirectory directory, UserViews views, UserChanges changes, PasswordCodes codes)
        implements Routes {
    record Page(List<View> users, @Nullable String next) {}

    @Override
    public List<String> parts() {
        return List.of("users.yaml");
    }

    @Override
    public void register(Operations on) {
        on.json("listUsers", this::list);
        on.json(
                "addUser",
                request -> add(request, request.body().path("password").asText(), "add")
                        .compose(views::of));
        on.json(
                "inviteUser",
                request -> add(request, null, "invite").compose(user -> codes.issue(user, request.site())));
        on.json("getUser", named((request, user) -> views.of(user)));
        on.json("changeUser", named(this::change));
        on.json("setUserPassword", named(this::setPassword));
        on.json("resetUser", named(this::reset));
        on.json("deleteUser", named(this::delete));
    }

    private Function<ApiRequest, Future<?>> named(BiFunction<ApiRequest, User, Future<?>> work) {
        return request ->
                directory.find(request.text("email"), request.text("app")).compose(user -> work.apply(request, user));
    }

    /** It reads one user more than it shows, to know whether a page follows. */
    private Future<Page> list(ApiRequest request) {
        int limit = request.integer("limit");
        String[] after = new String(HexFormat.of().parseHex(request.text("after")), UTF_8).split(" ", 2);
        return directory
                .page(request.text("search"), after[0], after.length > 1 ? after[1] : "", limit + 1)
                .compose(users -> views.of(users.stream().limit(limit).toList())
                        .map(shown -> new Page(shown, users.size() > limit ? keyOf(users.get(limit - 1)) : null)));
    }

    /** An address has no space in it. */
    private static String keyOf(User user) {
        return HexFormat.of().formatHex((user.email() + " " + user.app()).getBytes(UTF_8));
    }

    private Future<User> add(ApiRequest request, @Nullable String password, String how) {
        JsonNode given = request.body();
        return changes.add(
                        given.path("email").asText(),
                        given.path("app").asText(),
                        password,
                        given.path("admin").asBoolean())
                .compose(directory::find)
                .compose(user -> request.audit((user.admin() ? "admin." : "user.") + how, user.label())
                        .map(user));
    }

    private Future<View> change(ApiRequest request, User user) {
        Boolean admin = flag(request, "admin");
        Boolean disabled = flag(request, "disabled");
        return changes.change(user.account(), admin, disabled).compose(changed -> {
            if (admin != null && admin != user.admin()) {
                request.audit(admin ? "admin.grant" : "admin.revoke", user.label());
            }
            if (disabled != null && disabled != user.disabled()) {
                request.audit(disabled ? "user.disable" : "user.enable", user.label());
            }
            return views.of(user.account());
        });
    }

    private Future<Void> setPassword(ApiRequest request, User user) {
        return changes.resetPassword(user, request.body().path("password").asText())
                .compose(set -> request.audit("password.set", user.label()));
    }

    private Future<Code> reset(ApiRequest request, User user) {
        return codes.issue(user, request.site())
                .compose(code -> request.audit("password.code", user.label()).map(code));
    }

    private Future<Void> delete(ApiRequest request, User user) {
        return changes.delete(user.account()).compose(deleted -> request.audit("user.delete", user.label()));
    }

    private static @Nullable Boolean flag(ApiRequest request, String field) {
        return request.body().has(field) ? request.body().get(field).asBoolean() : null;
    }
}
