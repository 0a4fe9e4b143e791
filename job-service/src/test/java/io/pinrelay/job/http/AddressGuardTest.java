package io.pinrelay.job.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.netty.util.NetUtil;
import io.pinrelay.core.net.AddressRange;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Only classifies: nothing here opens a connection. */
class AddressGuardTest {
    private static final String INTERNAL = """
            0.0.0.0 0.1.2.3 10.0.0.0 10.255.255.255 100.64.0.0 100.127.255.255 127.0.0.1 127.255.255.255 169.254.0.0
            169.254.255.255 172.16.0.0 172.31.255.255 192.0.0.1 192.168.0.0 192.168.255.255 198.19.255.255 224.0.0.1
            239.255.255.255 240.0.0.1 255.255.255.255""";
    private static final String PUBLIC = """
            1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 128.0.0.0 169.253.255.255
            169.255.0.0 172.15.255.255 172.32.0.0 192.167.255.255 192.169.0.0 223.255.255.255""";

    @Test
    void anIpv4AddressIsJudgedTheSameInEveryForm() {
        assertThat(forms(INTERNAL)).noneMatch(address -> permits("", address));
        assertThat(forms(PUBLIC)).allMatch(address -> permits("", address));
    }

    @Test
    void onlyGlobalIpv6Passes() {
        assertThat(List.of(
                        "::",
                        "::1",
                        "::7f00:1",
                        "::ffff:0:7f00:1",
                        "fe80::1",
                        "fec0::1",
                        "fc00::1",
                        "fdff::1",
                        "ff02::1",
                        "64:ff9b:1::1",
                        "100::1",
                        "2001::1",
                        "2001:db8::1"))
                .noneMatch(address -> permits("", address));
        assertThat(List.of("2001:200::1", "2600::1", "2a00::1")).allMatch(address -> permits("", address));
    }

    @Test
    void theOperatorOpensJustTheRangesNamed() {
        String allowed = "192.168.1.77/24, 10.0.0.5 fd00::/16";
        assertThat(List.of("192.168.1.0", "192.168.1.255", "::ffff:192.168.1.9", "10.0.0.5", "fd00::1", "11.0.0.0"))
                .allMatch(address -> permits(allowed, address));
        assertThat(List.of("192.168.0.255", "192.168.2.0", "10.0.0.4", "fd01::1", "127.0.0.1"))
                .noneMatch(address -> permits(allowed, address));
        assertThat(permits("0.0.0.0/0", "10.0.0.1")).isTrue();
        assertThat(permits("0.0.0.0/0", "::1")).isFalse();
    }

    @Test
    void aBadRangeIsNamed() {
        for (String range : List.of("nas.local", "192.168.1", "10.0.0.0/33", "10.0.0.0/", "::/129", "10.0.0.0/-1")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> AddressRange.parseAll("10.0.0.1," + range))
                    .withMessageContaining(range);
        }
    }

    private static List<String> forms(String addresses) {
        return Stream.of(addresses.split("\\s+"))
                .flatMap(address -> {
                    byte[] b = NetUtil.createByteArrayFromIpAddressString(address);
                    String hex = "%02x%02x:%02x%02x".formatted(b[0], b[1], b[2], b[3]);
                    return Stream.of(address, "::ffff:" + hex, "64:ff9b::" + hex, "2002:" + hex + "::1");
                })
                .toList();
    }

    private static boolean permits(String allowed, String address) {
        return new AddressGuard(AddressRange.parseAll(allowed))
                .permits(NetUtil.createByteArrayFromIpAddressString(address));
    }
}
