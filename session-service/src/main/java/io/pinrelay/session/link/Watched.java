package io.pinrelay.session.link;

/** A connection that its loop ends when it has been silent, or a stranger, for too long. */
public interface Watched {
    boolean hasExpired(long now);

    /** Closes it without a goodbye. */
    void abort();
}
