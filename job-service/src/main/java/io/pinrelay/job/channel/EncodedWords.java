package io.pinrelay.job.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** Any text as a header's value, by RFC 2047. The mail client's own encoder lets line breaks through and breaks emoji. */
final class EncodedWords {
    /** A word may have 75 characters. */
    private static final int WORD_BYTES = 45;

    /** Vert.x cannot fold a header, and a line of mail may have 998 characters. */
    private static final int TEXT_BYTES = 500;

    private EncodedWords() {}

    static String of(String text) {
        String line = start(text, TEXT_BYTES).replaceAll("\\p{Cc}+", " ").strip();
        if (line.matches("\\p{Print}*") && !line.contains("=?")) {
            return line;
        }
        List<String> words = new ArrayList<>();
        while (!line.isEmpty()) {
            String part = start(line, WORD_BYTES);
            words.add("=?UTF-8?B?" + Base64.getEncoder().encodeToString(part.getBytes(UTF_8)) + "?=");
            line = line.substring(part.length());
        }
        return String.join(" ", words);
    }

    /** As many whole characters as fit into so many bytes of UTF-8. */
    static String start(String text, int bytes) {
        ByteString utf8 = ByteString.copyFromUtf8(text);
        int end = Math.min(bytes, utf8.size());
        while (end < utf8.size() && (utf8.byteAt(end) & 0xC0) == 0x80) {
            end--;
        }
        return utf8.substring(0, end).toStringUtf8();
    }
}
