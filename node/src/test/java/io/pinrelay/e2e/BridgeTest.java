package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BridgeTest extends OnSharedNode {
    @Test
    void aWriteReachesTheTargetAndCountsAsItsOwn() {
        Account account = account();
        Device source = account.device(0);
        Device target = account.device(1);
        source.ok(15, "7·i·" + account.token(1));
        List<String> writes = List.of("vw·1·a·b", "dw·13·1", "aw·3·200");
        for (String write : writes) {
            source.send(15, 5, "7·" + write);
            target.expect(15, 5, write);
            account.app().expect(20, 5, "1-1·" + write);
        }
        assertThat(target.sync("")).containsExactlyInAnyOrderElementsOf(writes);
        assertThat(source.sync("")).isEmpty();
    }

    @Test
    void aWriteToAnOfflineTargetIsStoredAndShown() {
        Account account = account();
        Device source = account.device(0);
        source.ok(15, "7·i·" + account.token(1));
        source.send(15, 5, "7·vw·1·later");
        source.expectStatus(5, 7);
        account.app().expect(20, 5, "1-1·vw·1·later");
        assertThat(account.device(1).sync("")).containsExactly("vw·1·later");
    }

    @Test
    void aChannelMayLeadToAnotherDashboardAndBeSetUpAgain() {
        Account account = account().with(dashboard("id: 2"));
        Device source = account.device(0);
        Device before = account.device(1);
        Device after = account.device(2, 0);
        source.ok(15, "7·i·" + account.token(1));
        source.ok(15, "7·i·" + account.token(2, 0));
        source.send(15, 5, "7·vw·1·5");
        after.expect(15, 5, "vw·1·5");
        account.app().expect(20, 5, "2-0·vw·1·5");
        before.expectNothing();
    }

    @Test
    void unknownTokensAndThoseOfOtherAccountsAreRefused() {
        Device source = account().device(0);
        source.request(15, "7·i·" + "A".repeat(32), 6);
        source.request(15, "7·i·" + account().token(0), 6);
        source.request(15, "7·vw·1·5", 6);
    }

    @Test
    void channelsBelongToTheirConnection() {
        Account account = account();
        account.device(0).ok(15, "7·i·" + account.token(1));
        account.device(0).request(15, "7·vw·1·5", 6);
    }

    @Test
    void aChannelToADeletedDeviceLeadsNowhere() {
        Account account = account();
        Device source = account.device(0);
        source.ok(15, "7·i·" + account.token(1));
        account.app().ok(44, "1·1");
        assertThat(source.request(15, "7·vw·1·5").status()).isIn(6, 7);
        assertThat(account.app().sync("1")).isEmpty();
    }

    @Test
    void aConnectionHasAboutAHundredChannels() {
        Account account = account();
        Device source = account.device(0);
        List<Integer> statuses = IntStream.range(0, 110)
                .mapToObj(channel -> source.request(15, channel + "·i·" + account.token(1)))
                .map(Frame::status)
                .toList();
        assertThat(statuses.subList(0, 100)).containsOnly(200);
        assertThat(statuses.subList(105, 110)).containsOnly(6);
    }
}
