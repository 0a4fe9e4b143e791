/** Reads the data folder of a legacy Blynk server, without ever changing it, and leads its import. */
package io.pinrelay.node.legacy;
