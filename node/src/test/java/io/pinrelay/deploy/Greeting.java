package io.pinrelay.deploy;

import static io.pinrelay.cluster.rig.Waiting.firstSuccess;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Credentials;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** What a user finds in the output of a first start. */
record Greeting(String email, String password, String fingerprint) {
    /** Waits for it. However many nodes have started, they must show one of each. */
    static Greeting in(Supplier<String> output) {
        return firstSuccess(() -> {
            String text = output.get();
            return new Greeting(only(text, "Admin e-mail"), only(text, "Admin password"), only(text, "SHA-256"));
        });
    }

    Credentials admin() {
        return Credentials.of(email, password);
    }

    private static String only(String text, String label) {
        List<String> values = Pattern.compile(label + " +(\\S+)\n")
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .distinct()
                .toList();
        assertThat(values).as("%s in:%n%s", label, text).hasSize(1);
        return values.get(0);
    }
}
