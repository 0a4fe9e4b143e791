package io.pinrelay.node;

import io.pinrelay.core.StartFailure;
import io.pinrelay.core.net.AddressRange;
import io.pinrelay.core.storage.Database;
import io.pinrelay.job.JobContext;
import io.pinrelay.job.JobService;
import io.pinrelay.job.JobSettings;
import io.pinrelay.job.channel.Channels.Network;
import io.pinrelay.job.channel.MailAddress;
import io.pinrelay.job.channel.SmtpServer;
import io.pinrelay.job.sidekiq.SidekiqSettings;
import io.pinrelay.job.work.Scheduler.Room;
import io.pinrelay.node.storage.DataFolder;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** From the settings to the job service. */
public final class JobWiring {
    private JobWiring() {}

    static JobSettings settings(SettingValues values) {
        return new JobSettings(mail(values), values.get(Setting.WEBHOOK_ALLOW, AddressRange::parseAll));
    }

    static JobService start(Assembly node, DataFolder folder) {
        Database database = node.database(3, Duration.ofSeconds(5));
        JobContext context = context(node.settings(), node.vertx(), database, node.clock());
        return node.deploy("jobs", 6, new JobService(context, folder.nodeId(), folder.spool("job"), Room.USUAL));
    }

    public static JobContext context(Settings settings, Vertx vertx, Database database, InstantSource clock) {
        SidekiqSettings sidekiq = settings.sidekiq();
        return new JobContext(
                settings.jobs(), sidekiq == null ? Set.of() : sidekiq.kinds(), database, Network.real(vertx), clock);
    }

    private static JobSettings.@Nullable Mail mail(SettingValues values) {
        SmtpServer server = values.optional(Setting.SMTP_URL, SmtpServer::parse);
        MailAddress from = values.optional(Setting.MAIL_FROM, text -> {
            Optional<MailAddress> address = MailAddress.parse(text);
            Settings.require(address.isPresent(), "an e-mail address", text);
            return address.orElseThrow();
        });
        if (server == null) {
            return null;
        }
        return new JobSettings.Mail(
                server,
                Optional.ofNullable(from)
                        .or(() -> Optional.ofNullable(server.user()).flatMap(MailAddress::parse))
                        .orElseThrow(() -> new StartFailure("set " + Setting.MAIL_FROM.variable()
                                + ", since no e-mail address is the user in " + Setting.SMTP_URL.variable())));
    }
}
