package io.pinrelay.job.http;

import io.pinrelay.core.net.AddressRange;
import java.util.Arrays;
import java.util.List;

/** Says which addresses an account may have the node call: the public ones, and those that the operator allows. */
record AddressGuard(List<AddressRange> allowed) {
    /** The special-purpose ranges, multicast and reserved space, and the address by which Azure's hosts are reached. */
    private static final List<AddressRange> INTERNAL = AddressRange.parseAll("""
            0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24
            192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3 168.63.129.16
            2001::/23 2001:db8::/32 3fff::/20
            """);

    /** Loopback, link-local, unique-local and multicast IPv6 all lie outside this. */
    private static final AddressRange GLOBAL_UNICAST = AddressRange.parse("2000::/3");

    /** IPv4-mapped, NAT64 and 6to4 addresses, in which an IPv4 address follows the prefix. */
    private static final List<AddressRange> WRAPPERS = AddressRange.parseAll("::ffff:0:0/96 64:ff9b::/96 2002::/16");

    boolean permits(byte[] address) {
        if (allowed.stream().anyMatch(range -> range.contains(address))) {
            return true;
        }
        for (AddressRange wrapper : WRAPPERS) {
            if (wrapper.contains(address)) {
                int start = wrapper.prefixBits() / 8;
                return permits(Arrays.copyOfRange(address, start, start + 4));
            }
        }
        return (address.length == 4 || GLOBAL_UNICAST.contains(address))
                && INTERNAL.stream().noneMatch(range -> range.contains(address));
    }
}
