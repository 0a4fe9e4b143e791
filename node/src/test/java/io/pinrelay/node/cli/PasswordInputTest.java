package io.pinrelay.node.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class PasswordInputTest {
    private static final String QUESTION = "Password for ada@example.com: ";

    static final class Asking {
        static void main() {
            System.out.println(PasswordInput.read("ada@example.com").length() + " characters");
        }
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "The terminal is that of util-linux's script")
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aCommandWhoseOutputIsCapturedAsksAndHidesTheTyping() throws IOException {
        String shell = "echo \"got $(\"$JAVA\" '" + Asking.class.getName() + "')\"; stty -a";
        var builder = new ProcessBuilder("script", "-qc", shell, "/dev/null");
        builder.environment().put("JAVA", System.getProperty("java.home") + "/bin/java");
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        builder.environment().put("SHELL", "/bin/sh");
        Process terminal = builder.start();
        try {
            var screen = terminal.getInputStream();
            assertThat(new String(screen.readNBytes(QUESTION.length()), UTF_8)).isEqualTo(QUESTION);

            terminal.getOutputStream().write("secret\n".getBytes(UTF_8));
            terminal.getOutputStream().flush();

            assertThat(new String(screen.readAllBytes(), UTF_8))
                    .contains("got 6 characters", " echo ")
                    .doesNotContain("secret");
        } finally {
            terminal.destroy();
        }
    }
}
