package io.pinrelay.job.channel;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.util.NetUtil;
import io.pinrelay.job.http.Url;
import io.vertx.ext.mail.LoginOption;
import io.vertx.ext.mail.MailConfig;
import io.vertx.ext.mail.StartTLSOptions;
import java.net.InetAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The server that takes the node's mail.
 *
 * @param implicitTls whether TLS starts with the connection, and not by STARTTLS
 */
public record SmtpServer(boolean implicitTls, @Nullable String user, String password, String host, int port) {
    /** A user is usually an address, and is usually typed with its @ as it is. */
    private static final Pattern FORM = Pattern.compile("(?i)smtp(?<tls>s)?://(?:(?<user>[^:/]+):(?<password>.+)@)?"
            + "(?:(?<name>[\\w.-]+)|\\[(?<ipv6>[\\da-f:.]+)])(?::(?<port>\\d{1,5}))?/?");

    /** No message repeats the URL, since it holds a password. */
    public static SmtpServer parse(String url) {
        Matcher parts = FORM.matcher(url);
        if (parts.matches()) {
            boolean tls = parts.group("tls") != null;
            String user = parts.group("user");
            int port = Integer.parseInt(
                    requireNonNullElse(parts.group("port"), tls ? "465" : user == null ? "25" : "587"));
            if (port >= 1 && port <= 65_535) {
                return new SmtpServer(
                        tls,
                        user == null ? null : Url.decode(user),
                        Url.decode(requireNonNullElse(parts.group("password"), "")),
                        requireNonNullElse(parts.group("name"), parts.group("ipv6")),
                        port);
            }
        }
        throw new IllegalArgumentException("expected smtp[s]://user:password@host:port, or smtp[s]://host:port");
    }

    MailConfig config() {
        // The client checks the certificate's name only as long as no algorithm for that is set here.
        MailConfig config = new MailConfig()
                .setHostname(host)
                .setPort(port)
                .setSsl(implicitTls)
                .setStarttls(startTls())
                .setUserAgent("Pinrelay")
                .setKeepAliveTimeout(5)
                .setMaxPoolSize(32);
        config.setConnectTimeout(10_000).setIdleTimeout(30).setIdleTimeoutUnit(SECONDS);
        return user == null
                ? config.setLogin(LoginOption.DISABLED)
                : config.setLogin(LoginOption.REQUIRED).setUsername(user).setPassword(password);
    }

    /** A mail server on this machine seldom has a certificate for the name by which it is reached, and needs none. */
    private StartTLSOptions startTls() {
        InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
        if (host.equalsIgnoreCase("localhost") || (literal != null && literal.isLoopbackAddress())) {
            return user == null ? StartTLSOptions.DISABLED : StartTLSOptions.OPTIONAL;
        }
        return user == null ? StartTLSOptions.OPTIONAL : StartTLSOptions.REQUIRED;
    }

    /** Leaves the password out. */
    @Override
    public String toString() {
        return host + ":" + port;
    }
}
