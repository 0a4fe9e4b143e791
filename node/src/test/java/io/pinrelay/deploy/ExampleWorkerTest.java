package io.pinrelay.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ExampleWorkerTest {
    @Test
    void itPrintsAMailWithoutItsOneTimeCode() throws IOException {
        String job = "Pinrelay::MailJob.new.perform({'body' => 'Open /#/password/prc_09af, or give prc_09af.'})";
        Process ruby = new ProcessBuilder("ruby", "-r", "../deploy/sidekiq/worker.rb", "-e", job)
                .redirectErrorStream(true)
                .start();

        assertThat(ruby.inputReader().readAllAsString()).contains("Open /#/password/(hidden), or give (hidden).");
    }
}
