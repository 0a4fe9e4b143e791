package io.pinrelay.job;

import static io.pinrelay.job.Endpoint.status;
import static io.pinrelay.job.Samples.push;
import static io.pinrelay.job.store.Outcome.FAILED;
import static io.pinrelay.job.store.Outcome.NOT_SENT;
import static io.pinrelay.job.store.Outcome.RETRYING;
import static io.pinrelay.job.store.Outcome.SENT;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.job.Notifications.TestResult;
import io.pinrelay.protocol.Refusal;
import jakarta.mail.internet.MimeUtility;
import java.util.List;
import org.junit.jupiter.api.Test;

class PushTest extends WithJobs {
    @Test
    void publishesToTheTopic() throws Exception {
        notifications()
                .setNtfy(1, " " + web.url("/ntfy/freezer/\n"), "tk_abc\r\n")
                .await();
        Job.Builder job = push(1, "Zu warm: −4 °C\n🥶").toBuilder();
        String title = "Kühltruhe 🧊 im Keller, ganz hinten links neben der Tür";
        job.getPushBuilder().setTitle(title + "\r\nX-Email: a@example.com").setUrgent(true);
        JobService node = start();
        ends(node, job.build(), SENT);
        ends(node, push(1, "ü".repeat(3000)), SENT);

        Endpoint.Call call = web.calls().get(0);
        assertThat(call.method() + " " + call.uri()).isEqualTo("POST /ntfy/freezer");
        assertThat(call.body()).isEqualTo("Zu warm: −4 °C\n🥶");
        assertThat(MimeUtility.decodeText(call.headers().get("X-Title"))).isEqualTo(title + " X-Email: a@example.com");
        assertThat(call.headers().get("X-Priority")).isEqualTo("4");
        assertThat(call.headers().get("Authorization")).isEqualTo("Bearer tk_abc");
        assertThat(call.headers().names()).doesNotContain("X-Email", "X-Tags");
        assertThat(web.calls().get(1).body()).isEqualTo("ü".repeat(2047));
    }

    @Test
    void aNewAlarmDoesNotWaitForARetryWhichSaysThatItIsLate() {
        subscribe(1, web.on("/topic", status(502)));
        JobService node = start();
        Job first = queue(node, push(1, "first"));
        logged(first, RETRYING);
        web.on("/topic", status(200));
        ends(node, push(1, "second"), SENT);

        pass(ofMinutes(5));
        logged(first, SENT);
        assertThat(web.calls().get(2).headers().get("X-Tags")).isEqualTo("delayed 5 min");
    }

    @Test
    void retryAfterHoldsForNewPushesToo() {
        subscribe(1, web.on("/topic", status(429, "Retry-After", "Mon, 04 Jan 2027 12:10:00 GMT")));
        JobService node = start();
        ends(node, push(1, "first"), RETRYING);
        web.on("/topic", status(200));
        queue(node, push(1, "second"));
        pass(ofMinutes(9));
        afterALook();
        assertThat(web.calls()).hasSize(1);

        pass(ofMinutes(1));
        until(() -> waiting() == 0);
        assertThat(web.calls()).hasSize(3);
    }

    @Test
    void aRateLimitIsNotTestedSoOftenThatNtfyWouldBanTheNode() {
        subscribe(1, web.on("/topic", status(429, "Retry-After", "5")));
        ends(start(), push(1, "first"), RETRYING);
        web.on("/topic", status(200));
        pass(ofSeconds(14));
        afterALook();
        assertThat(web.calls()).hasSize(1);

        pass(ofSeconds(1));
        until(() -> waiting() == 0);
    }

    @Test
    void aRedirectToALoginPageIsNoDelivery() {
        subscribe(1, web.on("/topic", status(302, "Location", "/login")));
        assertThat(ends(start(), push(1, "alarm"), FAILED)).isEqualTo("HTTP 302");
    }

    @Test
    void aTestNeedsNoNodeAndSaysHowItWent() {
        Notifications owner = notifications();
        assertThat(owner.testPush(1, "a@example.com").await()).isEqualTo(new TestResult(NOT_SENT, Routes.NO_NTFY));
        subscribe(1, web.on("/topic", status(503)));
        assertThat(owner.testPush(1, "a@example.com").await()).isEqualTo(new TestResult(FAILED, "HTTP 503"));
        web.on("/topic", status(200));
        assertThat(owner.testPush(1, "a@example.com").await()).isEqualTo(new TestResult(SENT, "HTTP 200"));

        assertThat(log(1)).extracting(entry -> entry.outcome()).containsExactly(SENT, FAILED, NOT_SENT);
        assertThat(waiting()).isZero();
        assertThat(owner.removeNtfy(1).await()).isTrue();
        assertThat(owner.ntfy(1).await()).isEmpty();
    }

    @Test
    void anAddressMustNameATopic() {
        Notifications owner = notifications();
        for (String url : List.of(
                "freezer",
                "ntfy.test/freezer",
                "https://ntfy.test",
                "https://ntfy.test/",
                "https://ntfy.test/a b",
                "https://ntfy.test/\0/a")) {
            assertThatThrownBy(() -> owner.setNtfy(1, url, null).await()).isInstanceOf(Refusal.class);
        }
        assertThatThrownBy(() ->
                        owner.setNtfy(1, "https://ntfy.test/a", "Bearer tk_a").await())
                .isInstanceOf(Refusal.class);
        assertThat(owner.setNtfy(1, "https://me:pw@ntfy.test/a?auth=x", null)
                        .await()
                        .topic())
                .isEqualTo("https://ntfy.test/a");
    }
}
