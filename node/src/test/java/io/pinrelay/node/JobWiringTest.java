package io.pinrelay.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.job.JobSettings;
import io.pinrelay.job.channel.MailAddress;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JobWiringTest {
    @Test
    void byDefaultThereIsNoMailAndNoPrivateAddress() {
        assertThat(Settings.of(Map.of()).jobs()).isEqualTo(new JobSettings(null, List.of()));
    }

    @Test
    void theSenderIsTheSmtpUserUnlessOneIsNamed() {
        String url = "smtp://me@example.com:secret@mail.example.com";
        assertThat(Settings.of(Map.of("PINRELAY_SMTP_URL", url)).jobs().mail().from())
                .isEqualTo(new MailAddress("", "me", "example.com"));
        assertThat(Settings.of(Map.of("PINRELAY_SMTP_URL", url, "PINRELAY_MAIL_FROM", "\"Shed\" <shed@example.com>"))
                        .jobs()
                        .mail()
                        .from())
                .isEqualTo(new MailAddress("Shed", "shed", "example.com"));
        assertThatThrownBy(() -> Settings.of(Map.of("PINRELAY_SMTP_URL", "smtp://apikey:secret@mail.example.com")))
                .hasMessageStartingWith("set PINRELAY_MAIL_FROM");
    }

    @Test
    void aBadValueIsNamed() {
        Map.of(
                        "PINRELAY_SMTP_URL", "me:secret@mail.example.com",
                        "PINRELAY_MAIL_FROM", "shed",
                        "PINRELAY_WEBHOOK_ALLOW", "192.168.1.*")
                .forEach((name, value) -> assertThatThrownBy(() -> Settings.of(Map.of(name, value)))
                        .hasMessageStartingWith(name + ": expected")
                        .hasMessageNotContaining("secret"));
    }
}
