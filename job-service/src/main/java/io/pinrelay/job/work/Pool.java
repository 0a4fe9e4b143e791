package io.pinrelay.job.work;

import io.pinrelay.job.store.Lane;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A number of places for attempts, which accounts get in turn. One account holds only so many. */
final class Pool {
    private static final int PER_ACCOUNT = 32;

    private static final class Account {
        final Queue<Lane> waiting = new ArrayDeque<>();
        int places;
    }

    private final Map<Long, Account> accounts = new HashMap<>();

    /** The accounts that wait for a place, and may have one more. */
    private final Set<Account> line = new LinkedHashSet<>();

    private int free;

    Pool(int places) {
        free = places;
    }

    void add(Lane lane) {
        Account account = accounts.computeIfAbsent(lane.account(), id -> new Account());
        account.waiting.add(lane);
        lineUp(account);
    }

    /** Gives the next lane a place, if there is one of each. */
    @Nullable
    Lane admit() {
        if (free == 0 || line.isEmpty()) {
            return null;
        }
        Account account = line.iterator().next();
        line.remove(account);
        Lane lane = account.waiting.remove();
        account.places++;
        free--;
        lineUp(account);
        return lane;
    }

    void leave(Lane lane) {
        Account account = Objects.requireNonNull(accounts.get(lane.account()));
        account.places--;
        free++;
        lineUp(account);
        if (account.places == 0 && account.waiting.isEmpty()) {
            accounts.remove(lane.account());
        }
    }

    int accountsInLine() {
        return line.size();
    }

    private void lineUp(Account account) {
        if (!account.waiting.isEmpty() && account.places < PER_ACCOUNT) {
            line.add(account);
        }
    }
}
