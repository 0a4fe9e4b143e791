package io.pinrelay.admin.users;

import io.pinrelay.core.account.User;
import io.pinrelay.core.account.UserDirectory;
import io.pinrelay.core.placement.Whereabouts;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Users as the API shows them, each with the node that the account lives on. */
public record UserViews(UserDirectory directory, Whereabouts whereabouts) {
    record View(
            String email,
            String app,
            boolean admin,
            boolean disabled,
            boolean invited,
            Instant created,
            @Nullable String node) {}

    Future<View> of(long account) {
        return directory.find(account).compose(this::of);
    }

    Future<View> of(User user) {
        return of(List.of(user)).map(views -> views.getFirst());
    }

    Future<List<View>> of(List<User> users) {
        return whereabouts
                .nodesOf(users.stream().map(User::account).toList())
                .map(nodes -> users.stream()
                        .map(user -> new View(
                                user.email(),
                                user.app(),
                                user.admin(),
                                user.disabled(),
                                user.invited(),
                                user.created(),
                                nodes.get(user.account())))
                        .toList());
    }
}
