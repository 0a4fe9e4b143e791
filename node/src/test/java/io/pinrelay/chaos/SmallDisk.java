package io.pinrelay.chaos;

import io.pinrelay.testkit.Shell;
import java.nio.file.Path;

/** A file system of its own for one folder, which can be filled to the last byte. */
final class SmallDisk {
    private final Path folder;

    /** What the folder holds moves onto it. The shell still sees that from where it stands. */
    SmallDisk(Path folder, int megabytes) {
        this.folder = folder;
        Shell.run("mkdir -p -m 700 %1$s; cd %1$s; mount -t tmpfs -o size=%2$dm disk %1$s; cp -a . %1$s"
                .formatted(folder, megabytes));
    }

    void fill() {
        Shell.run("! cat /dev/zero >" + folder.resolve("ballast"));
    }

    void free() {
        Shell.run("rm -f " + folder.resolve("ballast"));
    }

    void unmount() {
        Shell.run("umount --lazy " + folder);
    }
}
