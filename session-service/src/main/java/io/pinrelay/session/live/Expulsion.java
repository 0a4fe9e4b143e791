package io.pinrelay.session.live;

/** The first step of putting an account out of memory against its clients' will. Its loop calls this. */
public final class Expulsion {
    private Expulsion() {}

    /** Ends its connections for the true reason, and sends now what would otherwise leave with the account. */
    public static void begin(Home home, long id, Ending why) {
        LiveAccount account = home.find(id);
        if (account != null) {
            account.peers().forEach(peer -> peer.close(why));
            account.sendHeldBack();
        }
    }
}
