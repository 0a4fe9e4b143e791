package io.pinrelay.session.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinrelay.core.Limits;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.protocol.Command;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Those who have logged in with a dashboard's share token. While sharing is off they stay, but hear and do nothing. */
public final class Guests {
    private static final Peers NOBODY = new Peers();
    private static final int NO_REQUEST = 1;

    private final LiveAccount account;
    private final Peers connected = new Peers();
    private final Map<Peer, IntConsumer> refusals = new HashMap<>();
    private @Nullable String token;
    private boolean shared;
    private int requestId = NO_REQUEST;

    Guests(LiveAccount account) {
        this.account = account;
    }

    public boolean admits(String given) {
        return shared && token != null && MessageDigest.isEqual(token.getBytes(UTF_8), given.getBytes(UTF_8));
    }

    public boolean areWelcome() {
        return shared;
    }

    /**
     * A guest has logged in, and has had its answer.
     *
     * @param refusal tells it, under a message id, that its token has been replaced
     */
    public void join(Peer guest, IntConsumer refusal) {
        connected.add(guest, Limits.GUESTS_PER_DASHBOARD);
        refusals.put(guest, refusal);
        account.joined();
    }

    public void leave(Peer guest, long now) {
        connected.remove(guest);
        refusals.remove(guest);
        account.browsers().remove(guest);
        account.left(now);
    }

    /** Guests are to hear of the edit that is being made under the id of the app's request. */
    public void expectNewsOf(int id) {
        requestId = id;
    }

    public Peers watching() {
        return shared ? connected : NOBODY;
    }

    Peers connected() {
        return connected;
    }

    /** Follows a committed edit, by whichever interface it came. */
    void follow(Dashboard next) {
        if (!Objects.equals(token, next.shareToken())) {
            // A guest that is too slow for the news leaves on the spot.
            List.copyOf(refusals.values()).forEach(refusal -> refusal.accept(requestId));
            connected.close(Ending.TOKEN_REPLACED);
        }
        if (shared != next.settings().shared()) {
            connected.send(Command.SHARE, requestId, next.id() + (shared ? "\0off" : "\0on"));
        }
        token = next.shareToken();
        shared = next.settings().shared();
        requestId = NO_REQUEST;
    }
}
