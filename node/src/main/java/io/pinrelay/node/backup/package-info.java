/** A whole database as one file, and back. It knows the tables from Postgres' catalog, not from the services. */
package io.pinrelay.node.backup;
