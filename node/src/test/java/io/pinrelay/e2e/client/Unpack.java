package io.pinrelay.e2e.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Script.Answer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipInputStream;

/** The lines of history downloads. */
public final class Unpack {
    private Unpack() {}

    public static List<String> gzip(Answer download) throws IOException {
        download.ok();
        try (var in =
                new GZIPInputStream(new ByteArrayInputStream(download.response().body()))) {
            return new String(in.readAllBytes(), UTF_8).lines().toList();
        }
    }

    /** The path of the link that this answer gives. */
    public static String link(Answer answer) {
        return URI.create(Json.parse(answer.ok()).get("link").asText()).getRawPath();
    }

    public static List<String> zip(Answer download) throws IOException {
        download.ok();
        try (var in =
                new ZipInputStream(new ByteArrayInputStream(download.response().body()))) {
            assertThat(in.getNextEntry().getName()).endsWith(".csv");
            List<String> lines = new String(in.readAllBytes(), UTF_8).lines().toList();
            assertThat(in.getNextEntry()).isNull();
            return lines;
        }
    }
}
