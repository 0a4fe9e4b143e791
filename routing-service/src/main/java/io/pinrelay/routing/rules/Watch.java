package io.pinrelay.routing.rules;

/** What a node that reads Postgres does about the peers that no longer renew. */
final class Watch {
    /** When Postgres comes back every lease has run out, and the living get this long to renew theirs. */
    private static final long GRACE_MILLIS = 3 * Lease.RENEWAL_MILLIS;

    private final View view;
    private final Duties duties;
    private final Spell withPostgres = new Spell();

    Watch(View view, Duties duties) {
        this.view = view;
        this.duties = duties;
    }

    /** Takes over a node whose lease has run out and that is no member, if half of its roster are. */
    void takeOverTheDead(long now) {
        withPostgres.confirm(now);
        if (!withPostgres.hasLasted(now, GRACE_MILLIS)) {
            return;
        }
        for (NodeRecord node : view.nodes()) {
            if (!node.isDown()
                    && node.hasRunOut()
                    && !view.members().contains(node.id())
                    && 2 * view.count(node.roster()) >= node.roster().size()) {
                duties.takeOver(node);
            }
        }
    }

    /** A member without Postgres cannot know that others have it, or that it was taken over, unless it is told. */
    void tellTheCutOff() {
        if (view.nodes().stream().noneMatch(NodeRecord::isReady)) {
            return;
        }
        for (NodeRecord node : view.nodes()) {
            if (node.hasRunOut() && view.members().contains(node.id()) && !node.equals(view.self())) {
                duties.tellMissed(node.lease());
            }
        }
    }
}
