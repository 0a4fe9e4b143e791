package io.pinrelay.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.StartFailure;
import io.pinrelay.core.jobs.Job.WorkCase;
import io.pinrelay.job.sidekiq.SidekiqSettings;
import io.pinrelay.job.sidekiq.SidekiqSettings.Format;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SidekiqWiringTest {
    private static final String URL = "redis://:hunter2@redis.example.com/2";

    @Test
    void theUrlAloneHandsOverEverything() {
        assertThat(Settings.of(Map.of()).sidekiq()).isNull();

        SidekiqSettings settings =
                Settings.of(Map.of("PINRELAY_SIDEKIQ_URL", URL)).sidekiq();
        Set<WorkCase> all = Set.of(WorkCase.MAIL, WorkCase.PUSH, WorkCase.WEBHOOK, WorkCase.TWEET, WorkCase.SMS);
        assertThat(settings).isEqualTo(new SidekiqSettings(URL, all, "default", Format.PLAIN, 10_000, 256 << 20));
        assertThat(settings.toString()).doesNotContain("hunter2");
    }

    @Test
    void valuesMayBeTypedLoosely() {
        Settings settings = Settings.of(Map.of(
                "PINRELAY_SIDEKIQ_URL", URL,
                "PINRELAY_SIDEKIQ_JOBS", "SMS, tweet,sms,",
                "PINRELAY_SIDEKIQ_QUEUE", "iot",
                "PINRELAY_SIDEKIQ_FORMAT", "ActiveJob",
                "PINRELAY_SIDEKIQ_MAX_QUEUE", "50",
                "PINRELAY_SIDEKIQ_MAX_MEMORY", "4 GiB"));

        assertThat(settings.sidekiq())
                .isEqualTo(new SidekiqSettings(
                        URL, Set.of(WorkCase.SMS, WorkCase.TWEET), "iot", Format.ACTIVEJOB, 50, 4L << 30));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PINRELAY_SIDEKIQ_URL        | http://:hunter2@redis.example.com
            PINRELAY_SIDEKIQ_JOBS       | mail,fax
            PINRELAY_SIDEKIQ_JOBS       | work_not_set
            PINRELAY_SIDEKIQ_QUEUE      | default,2
            PINRELAY_SIDEKIQ_FORMAT     | rails
            PINRELAY_SIDEKIQ_MAX_QUEUE  | 0
            PINRELAY_SIDEKIQ_MAX_MEMORY | 256
            PINRELAY_SIDEKIQ_MAX_MEMORY | 1mb
            """)
    void aMistakeIsNamed(String variable, String value) {
        assertThatThrownBy(() -> Settings.of(Map.of(variable, value)))
                .isInstanceOf(StartFailure.class)
                .hasMessageContaining(variable)
                .hasMessageNotContaining("hunter2");
    }
}
