package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The placeholders of a transcript: {@code ${any}} matches anything, and an unknown name captures what it meets. */
final class Variables {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{(\\w+)}");
    private static final String ANY = "any";

    private final Map<String, String> values = new HashMap<>();

    void set(String name, String value) {
        values.put(name, value);
    }

    String fill(String template) {
        return PLACEHOLDER
                .matcher(template)
                .replaceAll(found ->
                        Matcher.quoteReplacement(Objects.requireNonNull(values.get(found.group(1)), found.group())));
    }

    void match(String template, String actual) {
        var pattern = new StringBuilder();
        var unknown = new ArrayList<String>();
        int end = 0;
        for (Matcher found = PLACEHOLDER.matcher(template); found.find(); end = found.end()) {
            pattern.append(Pattern.quote(template.substring(end, found.start())));
            String value = values.get(found.group(1));
            if (value == null) {
                unknown.add(found.group(1));
            }
            pattern.append(value == null ? "(.+)" : Pattern.quote(value));
        }
        pattern.append(Pattern.quote(template.substring(end)));

        Matcher matcher = Pattern.compile(pattern.toString(), Pattern.DOTALL).matcher(actual);
        assertThat(matcher.matches()).as("%s matches %s", actual, template).isTrue();
        for (int i = 0; i < unknown.size(); i++) {
            if (!unknown.get(i).equals(ANY)) {
                set(unknown.get(i), matcher.group(i + 1));
            }
        }
    }

    /** Compares by structure: the order of fields is free, but none may be missing or added. */
    void match(JsonNode expected, JsonNode actual) {
        if (expected.asText().equals("${" + ANY + "}")) {
            return;
        }
        assertThat(actual.getNodeType()).as("%s for %s", actual, expected).isEqualTo(expected.getNodeType());
        if (expected.isObject()) {
            assertThat(actual.properties().stream().map(Map.Entry::getKey))
                    .containsExactlyInAnyOrderElementsOf(expected::fieldNames);
            expected.properties().forEach(field -> match(field.getValue(), actual.get(field.getKey())));
        } else if (expected.isArray()) {
            assertThat(actual).hasSameSizeAs(expected);
            for (int i = 0; i < expected.size(); i++) {
                match(expected.get(i), actual.get(i));
            }
        } else if (expected.isNumber()) {
            assertThat(actual.decimalValue()).isEqualByComparingTo(expected.decimalValue());
        } else {
            match(expected.asText(), actual.asText());
        }
    }
}
