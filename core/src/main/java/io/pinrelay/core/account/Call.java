package io.pinrelay.core.account;

/**
 * A request to an account, whose answer is an {@code A}. Both are immutable, and travel as JSON if the home is another
 * node. Two releases meet in a rolling upgrade, so a call keeps its simple name, and both only ever gain fields.
 */
@SuppressWarnings("UnusedTypeParameter") // It ties a call to its answer.
public interface Call<A> {}
