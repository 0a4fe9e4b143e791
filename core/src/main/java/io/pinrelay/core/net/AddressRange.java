package io.pinrelay.core.net;

import io.netty.util.NetUtil;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/** The addresses that share their first bits. */
public record AddressRange(int addressBytes, int prefixBits, BigInteger prefix) {
    /** Ranges such as {@code 192.168.1.0/24}, or single addresses, with commas or spaces between them. */
    public static List<AddressRange> parseAll(String list) {
        return Arrays.stream(list.split("[,\\s]+"))
                .filter(text -> !text.isEmpty())
                .map(AddressRange::parse)
                .toList();
    }

    public static AddressRange parse(String text) {
        String[] parts = text.split("/", 2);
        byte[] address = NetUtil.createByteArrayFromIpAddressString(parts[0]);
        if (address != null && (parts.length == 1 || parts[1].matches("\\d{1,3}"))) {
            int bits = parts.length == 1 ? 8 * address.length : Integer.parseInt(parts[1]);
            if (bits <= 8 * address.length) {
                return new AddressRange(address.length, bits, first(bits, address));
            }
        }
        throw new IllegalArgumentException(
                "expected IP addresses or ranges such as 192.168.1.0/24, not \"" + text + "\"");
    }

    public boolean contains(byte[] address) {
        return address.length == addressBytes && first(prefixBits, address).equals(prefix);
    }

    private static BigInteger first(int bits, byte[] address) {
        return new BigInteger(1, address).shiftRight(8 * address.length - bits);
    }
}
