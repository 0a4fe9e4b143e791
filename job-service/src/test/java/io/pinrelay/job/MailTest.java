package io.pinrelay.job;

import static io.pinrelay.job.Samples.mail;
import static io.pinrelay.job.store.Outcome.FAILED;
import static io.pinrelay.job.store.Outcome.NOT_SENT;
import static io.pinrelay.job.store.Outcome.RETRYING;
import static io.pinrelay.job.store.Outcome.SENT;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.Jobs.Receipt;
import io.pinrelay.job.channel.MailAddress;
import io.pinrelay.job.channel.SmtpServer;
import io.pinrelay.testkit.FreePorts;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.dns.AddressResolverOptions;
import jakarta.mail.Message.RecipientType;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.subethamail.smtp.RejectException;
import org.subethamail.smtp.auth.EasyAuthenticationHandlerFactory;
import org.subethamail.smtp.auth.LoginFailedException;
import org.subethamail.smtp.server.SMTPServer;

class MailTest extends WithJobs {
    private final List<MimeMessage> seen = new CopyOnWriteArrayList<>();
    private final List<String> logins = new CopyOnWriteArrayList<>();
    private final int port = FreePorts.take(1);
    private volatile int refusal;
    private SMTPServer server;

    @AfterEach
    void stopServer() {
        server.stop();
    }

    @Test
    void textStaysText() throws Exception {
        listen(smtp());
        JobService node = startWith("smtp://127.0.0.1:");
        String body = "Zu warm: −4 °C 🥶\n.\nQUIT\n..\n" + "ü".repeat(2000) + "\n".repeat(30_000) + "end";
        Job.Builder job = mail(1, "Kühltruhe 🧊 im Keller, ganz hinten links\r\nBcc: x@example.com").toBuilder();
        job.getMailBuilder().setBody(body).setTo("a".repeat(64) + "@example.com; Bö <b@bücher.example>");
        ends(node, job.build(), SENT);
        ends(node, mail(1, "plain\nBcc: x@example.com =?UTF-8?B?eA==?="), SENT);

        MimeMessage message = seen.get(0);
        assertThat(message.getSubject()).isEqualTo("Kühltruhe 🧊 im Keller, ganz hinten links Bcc: x@example.com");
        assertThat(message.getContent().toString().replace("\r\n", "\n")).isEqualTo(body + "\n");
        assertThat(message.getRecipients(RecipientType.TO))
                .extracting(Object::toString)
                .containsExactly("a".repeat(64) + "@example.com", "b@xn--bcher-kva.example");
        assertThat(((InternetAddress) message.getFrom()[0]).getPersonal()).isEqualTo("Gewächshaus");
        assertThat(message.getSentDate().toInstant()).isEqualTo(Samples.NOON);
        assertThat(seen.get(1).getSubject()).isEqualTo("plain Bcc: x@example.com =?UTF-8?B?eA==?=");
        assertThat(seen.get(1).getHeader("Bcc")).isNull();

        job.getMailBuilder().setTo("a@example.com>\r\nRCPT TO:<x@example.com");
        assertThat(ends(node, job.setId("0".repeat(24)).build(), FAILED)).contains("not an e-mail address");
    }

    @Test
    void arrivesUnderOneIdThroughAnOutageAndARefusal() throws Exception {
        JobService node = startWith("smtp://127.0.0.1:");
        Job job = queue(node, mail(1, "alarm"));
        assertThat(logged(job, RETRYING)).isEqualTo("SMTP: the connection was refused");
        refusal = 451;
        listen(smtp());
        pass(ofSeconds(1));
        assertThat(logged(job, RETRYING, 2)).startsWith("SMTP: 451");
        refusal = 0;
        pass(ofSeconds(2));
        logged(job, SENT);
        assertThat(seen).hasSize(2);
        for (MimeMessage attempt : seen) {
            assertThat(attempt.getMessageID()).isEqualTo("<" + job.getId() + "@example.com>");
        }

        // More of them than the client has connections.
        refusal = 554;
        for (int i = 0; i < 40; i++) {
            assertThat(ends(node, mail(1, "spam"), FAILED)).startsWith("SMTP: 554");
        }
    }

    @Test
    void aPasswordGoesToAnotherMachineOnlyOverTls() throws Exception {
        listen(withLogin());
        mail = settings(new SmtpServer(false, "me", "p@ss", "smtp.test", port));
        // Both names lead to this test's server, which the node cannot tell from the names.
        Vertx named = Vertx.vertx(new VertxOptions()
                .setAddressResolverOptions(
                        new AddressResolverOptions().setHostsValue(Buffer.buffer("127.0.0.1 smtp.test hook.test"))));
        try {
            assertThat(test(named).detail()).contains("offers no TLS");

            server.stop();
            listen(withLogin().enableTLS().startTlsSocketFactory(tls()));
            trust = Certificates.store();
            assertThat(test(named).detail()).contains("certificate");
            assertThat(logins).isEmpty();

            mail = settings(new SmtpServer(false, "me", "p@ss", "hook.test", port));
            assertThat(test(named).outcome()).isEqualTo(SENT);
            assertThat(logins).containsExactly("me p@ss");
        } finally {
            named.close().await();
        }
    }

    @Test
    void aWrongPasswordLeavesTheMailForTheOperatorToMend() throws Exception {
        listen(withLogin().serverSocketFactory(tls()));
        trust = Certificates.store();
        JobService node = startWith("smtps://me:wrong@localhost:");
        Job job = queue(node, mail(1, "alarm"));
        assertThat(logged(job, RETRYING)).isEqualTo("SMTP: the login was refused with 535");
        stop(node);

        pass(ofHours(1));
        startWith("smtps://me:p%40ss@localhost:");
        logged(job, SENT);
    }

    @Test
    void anAccountSendsAHundredADay() {
        listen(smtp());
        JobService node = startWith("smtp://127.0.0.1:");
        List<Receipt> receipts = Future.all(IntStream.range(0, 103)
                        .mapToObj(n -> node.submit(mail(1, "again")))
                        .toList())
                .await()
                .list();
        assertThat(receipts.subList(99, 101)).containsExactly(Receipt.QUEUED, Receipt.OVER_LIMIT);
        until(() -> waiting() == 0);
        assertThat(seen).hasSize(100);
        assertThat(log(1))
                .filteredOn(entry -> entry.outcome() == NOT_SENT)
                .singleElement()
                .matches(entry -> entry.times() == 3);
        assertThat(notifications().testMail(1, "a@example.com").await().detail())
                .contains("100 mails");

        ends(node, mail(2, "another account"), SENT);
        pass(ofHours(12));
        ends(node, mail(1, "tomorrow"), SENT);
    }

    private Notifications.TestResult test(Vertx on) {
        JobContext context = context();
        Promise<Notifications.TestResult> result = Promise.promise();
        on.runOnContext(now ->
                new Notifications(on, context).testMail(1, "a@example.com").onComplete(result));
        return result.future().await();
    }

    private JobService startWith(String urlUpToPort) {
        mail = settings(SmtpServer.parse(urlUpToPort + port));
        return start();
    }

    private static JobSettings.Mail settings(SmtpServer smtp) {
        return new JobSettings.Mail(
                smtp, MailAddress.parse("Gewächshaus <relay@example.com>").orElseThrow());
    }

    private void listen(SMTPServer.Builder builder) {
        server = builder.build();
        server.start();
    }

    private SMTPServer.Builder smtp() {
        return SMTPServer.port(port)
                .bindAddress(InetAddress.getLoopbackAddress())
                .hostName("localhost")
                .insertReceivedHeaders(false)
                .messageHandler((context, from, to, data) -> {
                    try {
                        seen.add(new MimeMessage(null, new ByteArrayInputStream(data)));
                    } catch (MessagingException e) {
                        throw new IllegalStateException(e);
                    }
                    if (refusal != 0) {
                        throw new RejectException(refusal, "no");
                    }
                });
    }

    private SMTPServer.Builder withLogin() {
        return smtp().requireAuth()
                .authenticationHandlerFactory(new EasyAuthenticationHandlerFactory((user, password, context) -> {
                    logins.add(user + " " + password);
                    if (!password.equals("p@ss")) {
                        throw new LoginFailedException();
                    }
                }));
    }

    private SSLContext tls() throws Exception {
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(Certificates.store().getKeyManagerFactory(vertx).getKeyManagers(), null, null);
        return context;
    }
}
