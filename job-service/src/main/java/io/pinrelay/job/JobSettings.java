package io.pinrelay.job;

import io.pinrelay.core.net.AddressRange;
import io.pinrelay.job.channel.MailAddress;
import io.pinrelay.job.channel.SmtpServer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the built-in workers need.
 *
 * @param allowed the private addresses that webhooks and pushes may go to
 */
public record JobSettings(@Nullable Mail mail, List<AddressRange> allowed) {
    public record Mail(SmtpServer server, MailAddress from) {}
}
