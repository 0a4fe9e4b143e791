package io.pinrelay.node;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Every setting. Each is an environment variable, a flag and a line of the settings file. */
public enum Setting {
    SETTINGS("FILE", "", "A file of settings, with one NAME=value to a line."),
    DATA_DIR("DIR", "pinrelay-data", "The folder for the node's id, its spool and the embedded Postgres."),
    BIND("ADDRESS", "", "The address to listen on. Default: all interfaces."),
    PORTS("LIST", "8080,1883", "Plain ports, or none."),
    TLS_PORTS("LIST", "9443,8883", "TLS ports, or none."),
    ENTRY_HOST("HOST", "", "The name by which clients reach this server."),
    TLS_CERT("FILE", "", "A PEM certificate chain, reloaded when it changes. Default: self-signed."),
    TLS_KEY("FILE", "", "The certificate's PEM private key."),
    TRUSTED_PROXIES("LIST", "", "The addresses or ranges of proxies whose X-Forwarded headers are believed."),
    ADMIN_EMAIL("EMAIL", "admin@pinrelay.local", "The first account."),
    ADMIN_PASSWORD("PASSWORD", "", "The first account's password. Default: random, and printed once."),
    REGISTRATION("open|closed", "closed", "Whether apps may register accounts."),
    MESSAGE_RATE("N", "100", "Frames a second for each connection."),
    SIGNUP_RATE("N", "20", "Registrations an hour for each address."),
    DATABASE_URL("URL", "", "postgres://user:password@host:port/database. Default: embedded."),
    NODE("NAME", "", "This node's name. Default: the host name."),
    REGION("NAME", "default", "This node's region."),
    CLUSTER_ADDRESS(
            "IP:PORT", "", "A private address for the other nodes: this port and the next two. Default: alone."),
    PUBLIC_HOST("HOST", "", "The name that clients are redirected to. Default: they are tunnelled to this node."),
    PUBLIC_PORTS("PLAIN,TLS", "", "The ports that clients are redirected to. Default: the first of each list."),
    REDIS_URL("URL", "", "redis://user:password@host:port/database, a cache that the nodes share. Default: none."),
    KEEP_MINUTES("AGE", "30d", "How long history is kept by the minute: days (30d), years (2y) or forever."),
    KEEP_HOURS("AGE", "2y", "How long history is kept by the hour."),
    KEEP_DAYS("AGE", "forever", "How long history is kept by the day."),
    KAFKA("LIST", "", "Kafka's bootstrap servers, as host:port. Default: history goes straight to Postgres."),
    KAFKA_CONFIG("FILE", "", "A Kafka client's properties file, for TLS and SASL."),
    PROCESSOR("on|off", "on", "Whether this node also stores the history that arrives through Kafka."),
    SMTP_URL("URL", "", "smtp[s]://user:password@host:port, the server that sends mail. Default: none."),
    MAIL_FROM("EMAIL", "", "The sender of mail. Default: the SMTP user."),
    WEBHOOK_ALLOW("LIST", "", "Private address ranges that webhooks and ntfy may call, such as 192.168.1.0/24."),
    SIDEKIQ_URL("URL", "", "redis://user:password@host:port/database, the Redis of a Sidekiq. Default: none."),
    SIDEKIQ_JOBS("LIST", "all", "The kinds of job that Sidekiq gets: mail, push, webhook, tweet, sms, or all."),
    SIDEKIQ_QUEUE("NAME", "default", "Their Sidekiq queue."),
    SIDEKIQ_FORMAT("plain|activejob", "plain", "Whether the workers are Sidekiq's own or ActiveJob's."),
    SIDEKIQ_MAX_QUEUE("N", "10000", "The queue length at which jobs wait for Sidekiq to catch up."),
    SIDEKIQ_MAX_MEMORY("SIZE", "256mb", "The memory use of that Redis at which they wait."),
    BRIDGE("on|off", "on", "Whether this node also hands jobs to Sidekiq.");

    static final String PREFIX = "PINRELAY_";

    private final String placeholder;
    private final String fallback;
    private final String meaning;

    Setting(String placeholder, String fallback, String meaning) {
        this.placeholder = placeholder;
        this.fallback = fallback;
        this.meaning = meaning;
    }

    static Optional<Setting> ofVariable(String variable) {
        return Arrays.stream(values())
                .filter(setting -> setting.variable().equals(variable))
                .findFirst();
    }

    public String variable() {
        return PREFIX + name();
    }

    public String flag() {
        return "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String placeholder() {
        return placeholder;
    }

    public String description() {
        return fallback.isEmpty() ? meaning : meaning + " Default: " + fallback + ".";
    }

    /** Empty if the setting has no fixed default. */
    String fallback() {
        return fallback;
    }
}
