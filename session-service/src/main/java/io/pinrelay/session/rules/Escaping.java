package io.pinrelay.session.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.node.TextNode;
import io.pinrelay.core.Decimal;
import io.pinrelay.core.Limits;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ways to write a value into a template so that it stays text. */
public enum Escaping {
    PLAIN,
    URL,
    JSON,
    /** HTML and XML. */
    MARKUP;

    private static final Pattern JSON_LITERAL = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?|true|false");
    private static final Pattern JSON_ESCAPE = Pattern.compile("\\\\.");

    static Escaping of(String contentType) {
        String type = contentType.toLowerCase(Locale.ROOT);
        if (type.contains("json")) {
            return JSON;
        }
        if (type.contains("x-www-form-urlencoded")) {
            return URL;
        }
        return type.contains("xml") || type.contains("html") ? MARKUP : PLAIN;
    }

    /** Fills in one pass, so that a value is never taken for a placeholder. It stops once it is over the limit. */
    String fill(String template, Pattern placeholder, Function<MatchResult, String> text) {
        StringBuilder filled = new StringBuilder();
        Matcher found = placeholder.matcher(template);
        boolean quoted = false;
        int end = 0;
        while (found.find()) {
            String between = template.substring(end, found.start());
            quoted ^= this == JSON && hasOddQuotes(between);
            filled.append(between).append(escape(text.apply(found), quoted));
            end = found.end();
            if (filled.length() > Limits.JOB_TEXT) {
                return filled.toString();
            }
        }
        return filled.append(template, end, template.length()).toString();
    }

    private String escape(String value, boolean quoted) {
        return switch (this) {
            case PLAIN -> value;
            case URL -> URLEncoder.encode(value, UTF_8).replace("+", "%20");
            case JSON ->
                quoted ? String.valueOf(JsonStringEncoder.getInstance().quoteAsString(value)) : jsonValue(value);
            case MARKUP ->
                value.replace("&", "&amp;")
                        .replace("<", "&lt;")
                        .replace(">", "&gt;")
                        .replace("\"", "&quot;")
                        .replace("'", "&#39;");
        };
    }

    private static String jsonValue(String value) {
        if (JSON_LITERAL.matcher(value).matches()) {
            return value;
        }
        byte[] bytes = value.getBytes(UTF_8);
        double number = Decimal.parse(bytes, 0, bytes.length);
        return Double.isNaN(number) ? TextNode.valueOf(value).toString() : Double.toString(number);
    }

    private static boolean hasOddQuotes(String json) {
        return JSON_ESCAPE
                                .matcher(json)
                                .replaceAll("")
                                .chars()
                                .filter(letter -> letter == '"')
                                .count()
                        % 2
                == 1;
    }
}
