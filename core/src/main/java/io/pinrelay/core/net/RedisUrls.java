package io.pinrelay.core.net;

/** Redis's URLs, as {@code redis-cli} reads them. */
public final class RedisUrls {
    private RedisUrls() {}

    /** Vert.x would take a plus sign for a space, and a password that stands alone for a user's name. */
    public static String forVertx(String url) {
        return url.replace("+", "%2B").replaceFirst("^(\\w+://)([^:@/]+@)", "$1:$2");
    }
}
