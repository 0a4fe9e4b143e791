package io.pinrelay.job.channel;

import java.net.IDN;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One mailbox, in the ASCII that every SMTP server takes. */
public record MailAddress(String name, String local, String domain) {
    private static final String BARE = "([\\w!#$%&'*+/=?^`{|}~.-]{1,64})@([\\p{L}\\p{M}\\d._-]{1,253})";
    private static final Pattern PLAIN = Pattern.compile("()" + BARE);
    private static final Pattern NAMED = Pattern.compile("\"?([^<>\"\\p{Cc}]{0,100})\"? *<" + BARE + ">");

    /** Takes {@code name@example.com} or {@code Name <name@example.com>}. */
    public static Optional<MailAddress> parse(String text) {
        Matcher parts = (text.contains("<") ? NAMED : PLAIN).matcher(text.strip());
        try {
            return parts.matches()
                    ? Optional.of(new MailAddress(parts.group(1).strip(), parts.group(2), IDN.toASCII(parts.group(3))))
                    : Optional.empty();
        } catch (IllegalArgumentException badDomain) {
            return Optional.empty();
        }
    }

    String bare() {
        return local + "@" + domain;
    }

    /** As a From or To header has it. */
    String header() {
        if (name.isEmpty()) {
            return bare();
        }
        String words = EncodedWords.of(name);
        return (words.equals(name) ? '"' + name.replace("\\", "\\\\") + '"' : words) + " <" + bare() + ">";
    }
}
