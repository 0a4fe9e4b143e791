package io.pinrelay.node.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A Unix user and group, by number. */
record Owner(int user, int group) {
    static final Owner NOBODY = new Owner(65_534, 65_534);

    static Owner of(Path file) throws IOException {
        return new Owner((int) Files.getAttribute(file, "unix:uid"), (int) Files.getAttribute(file, "unix:gid"));
    }

    static boolean currentUserIsRoot() {
        return new Owner(0, 0).isCurrentUser();
    }

    boolean isCurrentUser() {
        // For a user without a name, as containers have, the JDK may report the number 0.
        UnixSystem current = new UnixSystem();
        return current.getUsername() != null && current.getUid() == user;
    }

    void takeOver(Path tree) throws IOException {
        try (Stream<Path> files = Files.walk(tree)) {
            for (Path file : files.toList()) {
                Files.setAttribute(file, "unix:uid", user, NOFOLLOW_LINKS);
                Files.setAttribute(file, "unix:gid", group, NOFOLLOW_LINKS);
            }
        }
    }
}
