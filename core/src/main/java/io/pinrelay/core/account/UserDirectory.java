package io.pinrelay.core.account;

import io.vertx.core.Future;
import java.util.List;

/** Finds accounts. Where an app is named, the empty name is the usual app. */
public interface UserDirectory {
    Future<User> find(String email, String app);

    Future<User> find(long account);

    /**
     * The accounts that follow the given one, by address and then by app.
     *
     * @param search how their addresses start or, after an {@code @}, their domain; empty for all
     */
    Future<List<User>> page(String search, String afterEmail, String afterApp, int most);
}
