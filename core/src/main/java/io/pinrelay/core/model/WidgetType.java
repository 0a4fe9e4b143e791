package io.pinrelay.core.model;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toUnmodifiableMap;

import java.util.Arrays;
import java.util.Map;

/** The widget types that matter to the relay. All others are stored and handed back. */
public enum WidgetType {
    BUTTON(Role.CONTROL),
    STYLED_BUTTON(Role.CONTROL),
    SWITCH(Role.CONTROL),
    SLIDER(Role.CONTROL),
    VERTICAL_SLIDER(Role.CONTROL),
    STEP(Role.CONTROL),
    VERTICAL_STEP(Role.CONTROL),
    MENU(Role.CONTROL),
    SEGMENTED_CONTROL(Role.CONTROL),
    TEXT_INPUT(Role.CONTROL),
    NUMBER_INPUT(Role.CONTROL),
    TIME_INPUT(Role.CONTROL),
    RGB(Role.CONTROL),
    TWO_AXIS_JOYSTICK(Role.CONTROL),
    TIMER(Role.CONTROL),
    PLAYER(Role.CONTROL),

    LED(Role.DISPLAY),
    DIGIT4_DISPLAY(Role.DISPLAY),
    LABELED_VALUE_DISPLAY(Role.DISPLAY),
    GAUGE(Role.DISPLAY),
    LEVEL_DISPLAY(Role.DISPLAY),
    VERTICAL_LEVEL_DISPLAY(Role.DISPLAY),
    TERMINAL(Role.DISPLAY),
    IMAGE(Role.DISPLAY),

    LCD(Role.FEED),
    TABLE(Role.FEED),
    MAP(Role.FEED),
    VIDEO(Role.FEED),
    WEBHOOK(Role.FEED),
    GPS_TRIGGER(Role.FEED),
    GPS_STREAMING(Role.FEED),
    LIGHT(Role.FEED),
    PROXIMITY(Role.FEED),
    TEMPERATURE(Role.FEED),
    ACCELEROMETER(Role.FEED),
    GRAVITY(Role.FEED),
    BAROMETER(Role.FEED),
    HUMIDITY(Role.FEED),

    ENHANCED_GRAPH(Role.NONE),
    DEVICE_SELECTOR(Role.NONE),
    EVENTOR(Role.NONE),
    NOTIFICATION(Role.NONE),
    EMAIL(Role.NONE),
    SMS(Role.NONE),
    RTC(Role.NONE),
    OTHER(Role.NONE);

    /** What a widget does with its pins. */
    public enum Role {
        /** Its value is a command to the device. */
        CONTROL,
        /** Its value comes from the device. */
        DISPLAY,
        /** Its values are events, which a device that syncs does not get again. */
        FEED,
        NONE
    }

    private static final Map<String, WidgetType> BY_NAME =
            Arrays.stream(values()).collect(toUnmodifiableMap(WidgetType::name, identity()));

    private final Role role;

    WidgetType(Role role) {
        this.role = role;
    }

    static WidgetType of(String name) {
        return BY_NAME.getOrDefault(name, OTHER);
    }

    public Role role() {
        return role;
    }
}
