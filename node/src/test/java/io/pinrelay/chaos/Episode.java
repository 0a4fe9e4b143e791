package io.pinrelay.chaos;

import java.time.Instant;
import java.util.Set;

/**
 * One fault, as it happened.
 *
 * @param accounts those whose home it struck
 * @param began just before the blow
 * @param struck just after it
 * @param lifted when the cause was taken away
 * @param mended when the cluster was whole again
 */
record Episode(Fault fault, Set<Long> accounts, Instant began, Instant struck, Instant lifted, Instant mended) {}
