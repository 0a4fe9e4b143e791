/**
 * GeoDNS. The operator's {@link DnsMap} and the cluster's nodes make a {@link DnsPlan}, which a {@link GdnsdFolder} stores.
 * Which nodes are ready is for gdnsd to find out, so none of this runs when one fails.
 */
package io.pinrelay.routing.dns;
