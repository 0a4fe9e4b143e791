/** A cluster on one machine, for development: a supervisor, its child processes, and one embedded Postgres. */
package io.pinrelay.node.local;
