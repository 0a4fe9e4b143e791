package io.pinrelay.routing.dns;

import static java.math.BigInteger.ONE;

import io.netty.util.NetUtil;
import io.pinrelay.core.StartFailure;
import io.pinrelay.core.net.AddressRange;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What DNS needs and the database does not know, as the operator has written it down. Maps keep the file's order. */
public final class DnsMap {
    private static final Pattern WORD =
            Pattern.compile("\\G[\\h,;]*+(?:\"([^\"]*)\"|'([^']*)'|([^\\h,;#\"'“”„‘’][^\\h,;]*)|(#.*|$))");
    private static final Pattern DEGREES = Pattern.compile("[-+]?\\d+(\\.\\d+)?");
    private static final Pattern NETWORK = Pattern.compile("([^/]+)/(\\d{1,3})");

    /** Gdnsd looks these up by the IPv4 address in them, and does not start if it is given a network inside one. */
    private static final List<AddressRange> WRAPPED_IPV4 =
            AddressRange.parseAll("::ffff:0:0:0/96 64:ff9b::/96 2001::/32 2002::/16");

    /** The file, as messages name it. */
    final String origin;

    final Map<String, List<InetAddress>> nameServers = new LinkedHashMap<>();

    /** A node without addresses is to stay out of DNS. */
    final Map<String, List<InetAddress>> nodes = new LinkedHashMap<>();

    final Map<String, Place> places = new LinkedHashMap<>();
    final Map<String, String> regionsByNetwork = new LinkedHashMap<>();

    @Nullable
    String geoIp;

    private final Map<InetAddress, String> nodesByAddress = new HashMap<>();

    /** Fails with a {@link StartFailure} that names the first bad line. */
    public DnsMap(String origin, String text) {
        this.origin = origin;
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            try {
                List<String> words = words(lines.get(i));
                if (!words.isEmpty()) {
                    read(words);
                }
            } catch (IllegalArgumentException mistake) {
                throw new StartFailure("%s line %d: %s".formatted(origin, i + 1, mistake.getMessage()));
            }
        }
    }

    private void read(List<String> words) {
        String subject = words.size() > 1 ? words.get(1) : "";
        List<String> values = words.stream().skip(2).toList();
        switch (words.get(0).toLowerCase(Locale.ROOT)) {
            case "nameserver" -> readNameServer(subject, values);
            case "node" -> readNode(subject, values);
            case "region" -> readRegion(subject, values);
            case "network" -> readNetworks(subject, values);
            case "geoip" -> {
                expect(!subject.isEmpty() && values.isEmpty(), "geoip FILE, with quotes if it holds a space");
                require(geoIp == null, "geoip is given twice");
                geoIp = subject;
            }
            default -> expect(false, "nameserver, node, region, network or geoip, not \"" + words.get(0) + "\"");
        }
    }

    private void readNameServer(String word, List<String> addresses) {
        String name = word.toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
        expect(DomainNames.isValid(name), "nameserver NAME, with a whole name such as ns1.example.com");
        putOnce(nameServers, name, addresses(addresses));
    }

    private void readNode(String name, List<String> words) {
        expect(!words.isEmpty(), "node NAME ADDRESS, or node NAME none");
        boolean hidden = words.size() == 1 && words.get(0).equalsIgnoreCase("none");
        List<InetAddress> addresses = hidden ? List.of() : addresses(words);
        putOnce(nodes, name, addresses);
        for (InetAddress address : addresses) {
            String other = nodesByAddress.put(address, name);
            require(other == null, "node \"%s\" has %s already".formatted(other, NetUtil.toAddressString(address)));
        }
    }

    private void readRegion(String name, List<String> words) {
        List<String> degrees =
                words.stream().map(word -> word.replace('−', '-')).toList();
        expect(
                degrees.size() == 2 && degrees.stream().allMatch(DEGREES.asMatchPredicate()),
                "region NAME LATITUDE LONGITUDE, in degrees with a decimal point, such as 38.9 -77.0");
        var place = new Place(Double.parseDouble(degrees.get(0)), Double.parseDouble(degrees.get(1)));
        expect(
                Math.abs(place.latitude()) <= 90 && Math.abs(place.longitude()) <= 180,
                "a latitude from -90 to 90, and then a longitude from -180 to 180");
        putOnce(places, name, place);
    }

    private void readNetworks(String region, List<String> words) {
        expect(!words.isEmpty(), "network REGION ADDRESS/BITS");
        for (String word : words) {
            Matcher parts = NETWORK.matcher(word);
            expect(parts.matches(), "a network such as 192.0.2.0/24, not \"" + word + "\"");
            InetAddress start = ip(parts.group(1));
            int bits = Integer.parseInt(parts.group(2));
            int hostBits = start.getAddress().length * 8 - bits;
            require(hostBits >= 0, word + " has more bits than its address");
            require(
                    new BigInteger(1, start.getAddress())
                                    .mod(ONE.shiftLeft(hostBits))
                                    .signum()
                            == 0,
                    word + " does not begin at the network's first address");
            require(
                    WRAPPED_IPV4.stream()
                            .noneMatch(range -> bits >= range.prefixBits() && range.contains(start.getAddress())),
                    word + " holds IPv4 addresses in IPv6 form: give the IPv4 network instead");
            putOnce(regionsByNetwork, NetUtil.toAddressString(start) + "/" + bits, region);
        }
    }

    private static List<InetAddress> addresses(List<String> words) {
        List<InetAddress> addresses = words.stream().map(DnsMap::ip).distinct().toList();
        expect(
                addresses.stream().noneMatch(ip -> ip.isAnyLocalAddress() || ip.isMulticastAddress()),
                "addresses that clients can connect to");
        return addresses;
    }

    private static InetAddress ip(String word) {
        InetAddress ip = NetUtil.createInetAddressFromIpAddressString(word);
        if (ip == null) {
            throw new IllegalArgumentException("expected an IP address without a port, not \"" + word + "\"");
        }
        return ip;
    }

    private static List<String> words(String line) {
        List<String> words = new ArrayList<>();
        for (Matcher word = WORD.matcher(line); word.find(); ) {
            if (word.group(4) != null) {
                return words;
            }
            words.add(word.group(word.group(1) != null ? 1 : word.group(2) != null ? 2 : 3));
        }
        throw new IllegalArgumentException("a name needs a straight quote at both ends, or at neither");
    }

    private static <T> void putOnce(Map<String, T> map, String key, T value) {
        require(map.putIfAbsent(key, value) == null, "\"" + key + "\" is given twice");
    }

    private static void expect(boolean met, String what) {
        require(met, "expected " + what);
    }

    private static void require(boolean met, String complaint) {
        if (!met) {
            throw new IllegalArgumentException(complaint);
        }
    }
}
