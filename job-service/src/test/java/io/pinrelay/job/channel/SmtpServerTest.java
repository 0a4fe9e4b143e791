package io.pinrelay.job.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;

class SmtpServerTest {
    @Test
    void readsTheUsualForms() {
        assertThat(SmtpServer.parse("smtp://me@example.com:p@ss/w+rd%21 x@mail.example.com"))
                .isEqualTo(new SmtpServer(false, "me@example.com", "p@ss/w+rd! x", "mail.example.com", 587));
        assertThat(SmtpServer.parse("smtps://me%40example.com:pw@mail.example.com/"))
                .isEqualTo(new SmtpServer(true, "me@example.com", "pw", "mail.example.com", 465));
        assertThat(SmtpServer.parse("smtp://[::1]")).isEqualTo(new SmtpServer(false, null, "", "::1", 25));
    }

    @Test
    void neverRepeatsThePassword() {
        assertThat(SmtpServer.parse("smtp://me:secret@mail.example.com").toString())
                .doesNotContain("secret");
        for (String url :
                List.of("me:secret@host", "smtp://me:secret@", "smtp://me:secret@host:70000", "smtp://secret@host")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> SmtpServer.parse(url))
                    .withMessageNotContaining("secret");
        }
    }
}
