package io.pinrelay.session.link;

import io.pinrelay.core.TokenBucket;
import io.pinrelay.core.account.RefusedLogins;
import io.pinrelay.core.net.Origin;
import io.pinrelay.session.live.Ending;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What has happened on one event loop, which alone calls it. The counts are plain fields: a scrape comes here to copy them. */
public final class Traffic {
    /** Since the start. */
    public record Totals(
            long received, long sent, long droppedOverQuota, long droppedTooLarge, Map<Ending, Long> ended) {}

    /** Each note is a call to another node, which a whole fleet that comes at once must not multiply. */
    private final TokenBucket redirectNotes = new TokenBucket(100, 20, 0);

    private final Map<Ending, Long> ended = new EnumMap<>(Ending.class);
    private long received;
    private long sent;
    private long droppedOverQuota;
    private long droppedTooLarge;
    private @Nullable RefusedLogins refusedLogins;

    public void reportTo(RefusedLogins log) {
        refusedLogins = log;
    }

    /** A frame or a packet has come from a client. */
    public void received() {
        received++;
    }

    /** A frame or a packet is on its way to a client. */
    public void sent() {
        sent++;
    }

    public void droppedOverQuota() {
        droppedOverQuota++;
    }

    /** A message was not sent, since the client has no room for it. */
    public void droppedTooLarge() {
        droppedTooLarge++;
    }

    public void ended(Ending why) {
        ended.merge(why, 1L, Long::sum);
    }

    /** The transport is as {@link Inlet#transport()} names it. */
    public void refusedLogin(Origin origin, String transport, Throwable cause) {
        if (refusedLogins != null) {
            refusedLogins.add(origin, transport, RefusedLogins.Reason.of(cause));
        }
    }

    public boolean mayNoteRedirect(long now) {
        return redirectNotes.tryTake(now);
    }

    public Totals totals() {
        return new Totals(received, sent, droppedOverQuota, droppedTooLarge, Map.copyOf(ended));
    }
}
