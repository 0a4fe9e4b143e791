package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Rules.eventor;
import static io.pinrelay.e2e.client.Rules.set;
import static io.pinrelay.e2e.client.Rules.when;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Client;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Relaying a value allocates nothing, even in code that no escape analysis has been over. */
class GarbageTest extends OnSharedNode {
    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    private static final int WRITES_PER_ROUND = 20;
    private static final int MOST_ROUNDS = 500;

    /** The smallest object for each of these would come to 400 bytes. */
    private static final int VALUES_PER_WRITE = 50;

    /** Netty's TLS handler makes a few small objects for a record, however many values that holds. */
    private static final int BYTES_PER_TLS_RECORD = 300;

    /** As firmware, Python and C print their numbers. */
    private static final List<String> ENDINGS = List.of(".5", ".349999999999998", "e-05");

    private Account account;
    private long[] loops;

    @BeforeEach
    void findTheLoops() {
        loops = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("vert.x-eventloop"))
                .mapToLong(Thread::threadId)
                .toArray();
        long before = allocated();
        account = account(onPin("GAUGE", 1, "V1"), eventor(when(1, "type: 'GT', value: 100", set(2, "on"))));
        assertThat(allocated())
                .as("what the loops have allocated, after a registration")
                .isGreaterThan(before);
        account.app().hangUp();
    }

    @Test
    void fromADeviceToAnApp() {
        Device device = account.device(0);
        expectAtMost(0, device, "", loggedIn(endpoint.plainApp()), "1-0·");
    }

    @Test
    void fromADeviceToAnAppWithTls() {
        Device device = account.device(0);
        expectAtMost(BYTES_PER_TLS_RECORD, device, "", loggedIn(endpoint.app()), "1-0·");
    }

    @Test
    void fromAnAppToADevice() {
        Device device = account.device(0);
        expectAtMost(0, loggedIn(endpoint.plainApp()), "1-0·", device, "");
    }

    @Test
    void fromADeviceOnAWebSocket() {
        Device device = closing(endpoint.webSocketDevice()).login(account.token(0));
        expectAtMost(0, device, "", loggedIn(endpoint.plainApp()), "1-0·");
    }

    private App loggedIn(App app) {
        return closing(app).login(account.credentials());
    }

    /**
     * Pools have to fill first, and the loops' timers allocate in whichever round they fall. So the least of the rounds
     * counts: what a value allocates is in every one.
     */
    private void expectAtMost(
            int bytesPerWrite, Client sender, String sentAddress, Client receiver, String receivedAddress) {
        long allowed = (long) bytesPerWrite * WRITES_PER_ROUND;
        Frame[] sent = values(sentAddress);
        Frame[] received = values(receivedAddress);
        long least = Long.MAX_VALUE;
        for (int round = 0; round < MOST_ROUNDS && least > allowed; round++) {
            long before = allocated();
            for (int write = 0; write < WRITES_PER_ROUND; write++) {
                sender.send(sent);
                for (Frame value : received) {
                    receiver.expect(value);
                }
            }
            least = Math.min(least, allocated() - before);
        }
        assertThat(least)
                .as("the bytes allocated for %d values", WRITES_PER_ROUND * VALUES_PER_WRITE)
                .isBetween(0L, allowed);
    }

    private static Frame[] values(String address) {
        return IntStream.range(0, VALUES_PER_WRITE)
                .mapToObj(n -> Frame.of(20, 2, address + "vw·1·" + n + ENDINGS.get(n % ENDINGS.size())))
                .toArray(Frame[]::new);
    }

    private long allocated() {
        return LongStream.of(THREADS.getThreadAllocatedBytes(loops)).sum();
    }
}
