package io.pinrelay.node.process;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HistoryExportIT extends WithInstallation {
    private static final String HEADER = "dashboard_id,dashboard,device_id,device,pin,time,count,mean,min,max,last";

    @Test
    void printsWhatANodeHasStored() throws Exception {
        Program node = pinrelay.withPostgresUnpacked()
                .with("PINRELAY_REGISTRATION", "open")
                .with("LC_ALL", "C")
                .run();
        String email;
        try (Account account = Account.register(node.endpoint()).with(dashboard("name: '=Café'"))) {
            email = account.credentials().email();
            account.device(0).write("vw·1·10", "vw·2·text", "aw·0·-2.5");
            account.app().drain();
            account.device(1).write("vw·1·7");
        }
        node.stop();
        String yesterday = LocalDate.now(ZoneOffset.UTC).minusDays(1).toString();

        assertThat(export(email)
                        .succeeds()
                        .replaceAll("[-0-9]{10}T\\d\\d:\\d\\d:00Z", "TIME")
                        .lines())
                .containsExactly(
                        HEADER,
                        "1,\"'=Café\",0,\"Dev0\",V1,TIME,1,10.0,10.0,10.0,10.0",
                        "1,\"'=Café\",0,\"Dev0\",A0,TIME,1,-2.5,-2.5,-2.5,-2.5",
                        "1,\"'=Café\",1,\"Dev1\",V1,TIME,1,7.0,7.0,7.0,7.0");
        assertThat(export(email, "--device=dev0", "--pin=a0,V9", "--step=day", "--from=" + yesterday)
                        .succeeds())
                .hasLineCount(2)
                .endsWith("T00:00:00Z,1,-2.5,-2.5,-2.5,-2.5\r\n");
        assertThat(export(email, "--device=Shed").failsInOneLine()).endsWith("has no device Shed");
        assertThat(export(email, "--from=10/03/2026").failsInOneLine()).contains("expected a date");

        pinrelay.through("sh", "-c", "exec \"$@\" >/dev/full", "sh");
        assertThat(export(email).failsInOneLine()).contains("cannot write the export");
    }

    private Program export(String... arguments) throws Exception {
        return pinrelay.run(Stream.concat(Stream.of("history", "export"), Stream.of(arguments))
                .toArray(String[]::new));
    }
}
