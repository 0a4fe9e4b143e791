package io.pinrelay.routing.dns;

import java.util.regex.Pattern;

/** Names in lower case, without the final dot. */
final class DomainNames {
    /** A last label of digits makes it an IPv4 address. */
    private static final Pattern NAME = Pattern.compile("([a-z\\d_-]{1,63}\\.)+(?!\\d+$)[a-z\\d_-]{1,63}");

    /** Leaves room for the {@code hostmaster.} that a zone puts before its name. */
    private static final int MAX_LENGTH = 242;

    private DomainNames() {}

    static boolean isValid(String name) {
        return name.length() <= MAX_LENGTH && NAME.matcher(name).matches();
    }

    static boolean isIn(String name, String zone) {
        return name.equals(zone) || name.endsWith("." + zone);
    }

    static String parent(String name) {
        return name.substring(name.indexOf('.') + 1);
    }
}
