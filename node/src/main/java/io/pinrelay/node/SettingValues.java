package io.pinrelay.node;

import io.pinrelay.core.StartFailure;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The settings as text. A flag beats a variable, and a variable beats the file. An empty value counts as none. */
final class SettingValues {
    /** Read by the launcher, before there is a JVM. */
    static final String JAVA_OPTS = Setting.PREFIX + "JAVA_OPTS";

    /** @param origin how the operator named the setting, for messages */
    record Value(Setting setting, String text, String origin) {}

    private final Map<Setting, Value> values = new EnumMap<>(Setting.class);

    SettingValues(Map<String, String> environment, Map<Setting, String> flags) {
        flags.forEach((setting, text) -> offer(new Value(setting, text, setting.flag())));
        environment.forEach((variable, text) -> {
            if (variable.startsWith(Setting.PREFIX) && !variable.equals(JAVA_OPTS)) {
                Setting setting = Setting.ofVariable(variable)
                        .orElseThrow(
                                () -> new StartFailure(variable + " is not a setting; pinrelay --help lists them"));
                offer(new Value(setting, text, variable));
            }
        });
        Path file = optional(Setting.SETTINGS, Path::of);
        if (file != null) {
            SettingsFile.read(file).forEach(this::offer);
        }
    }

    private void offer(Value value) {
        if (!value.text().isBlank()) {
            values.putIfAbsent(value.setting(), value);
        }
    }

    /** The parser throws an {@link IllegalArgumentException} whose message follows the setting's name. */
    <T> T get(Setting setting, Function<String, T> parser) {
        Value value = values.getOrDefault(setting, new Value(setting, setting.fallback(), setting.variable()));
        try {
            return parser.apply(
                    setting == Setting.ADMIN_PASSWORD
                            ? value.text()
                            : value.text().strip());
        } catch (IllegalArgumentException e) {
            throw new StartFailure(value.origin() + ": " + e.getMessage());
        }
    }

    <T> @Nullable T optional(Setting setting, Function<String, T> parser) {
        return values.containsKey(setting) ? get(setting, parser) : null;
    }
}
