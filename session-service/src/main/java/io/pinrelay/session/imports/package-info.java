/**
 * The way in for accounts of a legacy server: their profiles are read, merged with what is here, and stored. It runs in
 * the command line's process, on one thread, which it blocks.
 */
package io.pinrelay.session.imports;
