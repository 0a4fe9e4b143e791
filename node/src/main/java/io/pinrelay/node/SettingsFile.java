package io.pinrelay.node;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.SettingValues.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the env files that shells, systemd and Compose share. No message repeats a value, which may be a password. */
final class SettingsFile {
    private static final Pattern LINE =
            Pattern.compile("(?:export\\h+)?(?:--)?(?<name>[\\w-]+)\\h*=\\h*(?<value>.*?)\\h*");
    private static final Pattern IGNORED = Pattern.compile("\\h*(#.*)?");
    private static final Pattern QUOTED = Pattern.compile("([\"'])(?<text>.*?)\\1(\\h+#.*)?");

    private SettingsFile() {}

    static Collection<Value> read(Path file) {
        List<String> lines;
        try {
            lines = TextFile.read(file).lines().toList();
        } catch (IOException e) {
            throw Failures.of("cannot read the settings file " + file, e);
        }
        Map<Setting, Value> values = new EnumMap<>(Setting.class);
        for (int i = 0; i < lines.size(); i++) {
            if (!IGNORED.matcher(lines.get(i)).matches()) {
                Value value = parse(lines.get(i).strip(), file + " line " + (i + 1));
                if (values.put(value.setting(), value) != null) {
                    throw new StartFailure(value.origin() + " is set twice");
                }
            }
        }
        return values.values();
    }

    private static Value parse(String line, String place) {
        Matcher parts = LINE.matcher(line);
        if (!parts.matches()) {
            throw new StartFailure(place + ": expected NAME=value");
        }
        String origin = place + ": " + parts.group("name");
        String name = parts.group("name").toUpperCase(Locale.ROOT).replace('-', '_');
        String variable = name.startsWith(Setting.PREFIX) ? name : Setting.PREFIX + name;
        if (variable.equals(SettingValues.JAVA_OPTS) || variable.equals(Setting.SETTINGS.variable())) {
            throw new StartFailure(origin + " is needed before this file is read, so set it in the environment");
        }
        Setting setting = Setting.ofVariable(variable)
                .orElseThrow(() -> new StartFailure(origin + " is not a setting; pinrelay --help lists them"));
        return new Value(setting, unquote(parts.group("value"), origin), origin);
    }

    private static String unquote(String value, String origin) {
        Matcher quoted = QUOTED.matcher(value);
        if (quoted.matches()) {
            return quoted.group("text");
        }
        if (value.matches("[\"'“”„‘’].*")) {
            throw new StartFailure(origin + " needs a straight quote at both ends, or at neither");
        }
        return value.replaceFirst("\\h+#.*", "");
    }
}
