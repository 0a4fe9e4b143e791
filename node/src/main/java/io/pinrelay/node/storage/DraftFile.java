package io.pinrelay.node.storage;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** A file that only its owner can ever read, and that takes its name once it is whole and on the disk. */
public final class DraftFile implements Closeable {
    private final Path target;
    private final Path draft;
    private final FileChannel channel;

    public DraftFile(Path target) throws IOException {
        this.target = target;
        draft = Files.createTempFile(target.getParent(), PrivateFiles.draftPrefix(target), "");
        channel = FileChannel.open(draft, WRITE);
    }

    public OutputStream stream() {
        return CloseShieldOutputStream.wrap(Channels.newOutputStream(channel));
    }

    public void publish() throws IOException {
        channel.force(true);
        PrivateFiles.publish(draft, target);
    }

    /** Deletes a draft that was not published. */
    @Override
    public void close() throws IOException {
        try (channel) {
            Files.deleteIfExists(draft);
        }
    }
}
