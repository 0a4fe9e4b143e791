package io.pinrelay.admin.own;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinrelay.core.history.CsvExport;
import io.vertx.core.Future;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.function.Supplier;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A zip that is packed as it is downloaded. Wait for one call before the next. */
final class Zip implements CsvExport.Out {
    private interface Step {
        void run() throws IOException;
    }

    private final Download download;
    private final ByteArrayOutputStream packed = new ByteArrayOutputStream();
    private final ZipOutputStream zip = new ZipOutputStream(packed);

    Zip(Download download) {
        this.download = download;
        zip.setLevel(Deflater.BEST_SPEED);
    }

    Future<Void> file(String name, Supplier<String> content) {
        return begin(name).compose(begun -> write(content));
    }

    Future<Void> begin(String name) {
        return take(() -> zip.putNextEntry(new ZipEntry(name)));
    }

    @Override
    public Future<Void> write(Supplier<String> piece) {
        return take(() -> zip.write(piece.get().getBytes(UTF_8)));
    }

    /** A zip that is given up is never ended, so that no tool takes it for whole. */
    Future<Void> end() {
        return take(zip::close).compose(closed -> download.end(""));
    }

    private Future<Void> take(Step step) {
        return download.writeBytes(() -> {
            step.run();
            byte[] bytes = packed.toByteArray();
            packed.reset();
            return bytes;
        });
    }
}
