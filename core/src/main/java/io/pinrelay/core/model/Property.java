package io.pinrelay.core.model;

import static io.pinrelay.core.model.WidgetType.BUTTON;
import static io.pinrelay.core.model.WidgetType.GAUGE;
import static io.pinrelay.core.model.WidgetType.IMAGE;
import static io.pinrelay.core.model.WidgetType.LABELED_VALUE_DISPLAY;
import static io.pinrelay.core.model.WidgetType.MENU;
import static io.pinrelay.core.model.WidgetType.NUMBER_INPUT;
import static io.pinrelay.core.model.WidgetType.PLAYER;
import static io.pinrelay.core.model.WidgetType.SEGMENTED_CONTROL;
import static io.pinrelay.core.model.WidgetType.SLIDER;
import static io.pinrelay.core.model.WidgetType.STEP;
import static io.pinrelay.core.model.WidgetType.STYLED_BUTTON;
import static io.pinrelay.core.model.WidgetType.VERTICAL_SLIDER;
import static io.pinrelay.core.model.WidgetType.VERTICAL_STEP;
import static io.pinrelay.core.model.WidgetType.VIDEO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.pinrelay.core.Decimal;
import io.pinrelay.core.Limits;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A new value for one field of a widget, as a device or an app sets it by name. */
public record Property(String name, JsonNode value) {
    /** How a property's text is read, and which widgets have it; none listed means all. */
    private record Rule(Function<String, JsonNode> reader, Set<WidgetType> types) {
        Rule(Function<String, JsonNode> reader, WidgetType... types) {
            this(reader, Set.of(types));
        }
    }

    private static final Pattern COLOR = Pattern.compile("#\\p{XDigit}{6}");
    private static final Map<String, Rule> RULES = Map.ofEntries(
            entry("label", new Rule(TextNode::valueOf)),
            entry("color", new Rule(Property::color)),
            entry("min", new Rule(Property::decimal)),
            entry("max", new Rule(Property::decimal)),
            entry("isDisabled", new Rule(Property::flag)),
            entry("isHidden", new Rule(Property::flag)),
            entry("onLabel", new Rule(TextNode::valueOf, BUTTON, STYLED_BUTTON)),
            entry("offLabel", new Rule(TextNode::valueOf, BUTTON, STYLED_BUTTON)),
            entry("onColor", new Rule(Property::color, STYLED_BUTTON)),
            entry("offColor", new Rule(Property::color, STYLED_BUTTON)),
            entry("onBackColor", new Rule(Property::color, STYLED_BUTTON)),
            entry("offBackColor", new Rule(Property::color, STYLED_BUTTON)),
            entry("labels", new Rule(Property::list, MENU, SEGMENTED_CONTROL)),
            entry("isOnPlay", new Rule(Property::flag, PLAYER)),
            entry("url", new Rule(TextNode::valueOf, VIDEO)),
            entry("urls", new Rule(Property::list, IMAGE)),
            entry("step", new Rule(Property::decimal, STEP, VERTICAL_STEP, NUMBER_INPUT)),
            entry("valueFormatting", new Rule(TextNode::valueOf, LABELED_VALUE_DISPLAY, GAUGE)),
            entry("suffix", new Rule(TextNode::valueOf, NUMBER_INPUT)),
            entry("maximumFractionDigits", new Rule(Property::whole, SLIDER, VERTICAL_SLIDER)),
            entry("opacity", new Rule(Property::whole, IMAGE)),
            entry("scale", new Rule(Property::whole, IMAGE)),
            entry("rotation", new Rule(Property::whole, IMAGE)));

    /** A styled button keeps these inside the objects for its two states. */
    private static final Map<String, List<String>> STYLED = Map.of(
            "onLabel", List.of("onButtonState", "text"),
            "offLabel", List.of("offButtonState", "text"),
            "onColor", List.of("onButtonState", "textColor"),
            "offColor", List.of("offButtonState", "textColor"),
            "onBackColor", List.of("onButtonState", "backgroundColor"),
            "offBackColor", List.of("offButtonState", "backgroundColor"));

    public static Property parse(String name, String text) {
        if (text.isEmpty() || text.length() > Limits.PROPERTY_BYTES) {
            throw badValue();
        }
        return new Property(name, rule(name).reader().apply(text));
    }

    /** The property that a name means in any spelling, such as {@code ON_LABEL}. An unknown name stays as it is. */
    public static String named(String spelling) {
        String letters = spelling.replace("_", "");
        return RULES.keySet().stream()
                .filter(letters::equalsIgnoreCase)
                .findFirst()
                .orElse(spelling);
    }

    public static boolean exists(String name) {
        return RULES.containsKey(name);
    }

    public static void requireKnown(String name) {
        rule(name);
    }

    public boolean appliesTo(WidgetType type) {
        Set<WidgetType> types = rule(name).types();
        return types.isEmpty() || types.contains(type);
    }

    public Widget applyTo(Widget widget) {
        if (!appliesTo(widget.type())) {
            throw new Refusal(Status.ILLEGAL_BODY, "the widget has no such property");
        }
        return widget.edit(json -> write(widget.type(), json));
    }

    private void write(WidgetType type, ObjectNode json) {
        List<String> nested = type == STYLED_BUTTON ? STYLED.get(name) : null;
        if (nested != null) {
            ObjectNode state =
                    json.path(nested.get(0)) instanceof ObjectNode given ? given : json.putObject(nested.get(0));
            state.set(nested.get(1), value);
        } else if (json.has("pins") && (name.equals("min") || name.equals("max"))) {
            Streams.forEach(json, (pin, stream) -> stream.set(name, value));
        } else {
            json.set(name, value);
        }
        if (name.equals("color")) {
            json.put("isDefaultColor", false);
        }
    }

    private static Rule rule(String name) {
        Rule rule = RULES.get(name);
        if (rule == null) {
            throw new Refusal(Status.ILLEGAL_BODY, "no such property");
        }
        return rule;
    }

    /** {@code #RRGGBB} becomes RRGGBBFF. */
    private static JsonNode color(String text) {
        if (!COLOR.matcher(text).matches()) {
            throw badValue();
        }
        return IntNode.valueOf(Integer.parseInt(text.substring(1), 16) << 8 | 0xFF);
    }

    private static JsonNode decimal(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        double number = Decimal.parse(bytes, 0, bytes.length);
        if (Double.isNaN(number)) {
            throw badValue();
        }
        return DoubleNode.valueOf(number);
    }

    private static JsonNode whole(String text) {
        return IntNode.valueOf(decimal(text).asInt());
    }

    private static JsonNode flag(String text) {
        return BooleanNode.valueOf(text.equals("1") || Boolean.parseBoolean(text));
    }

    private static JsonNode list(String text) {
        ArrayNode list = JsonNodeFactory.instance.arrayNode();
        List.of(text.split("\0", -1)).forEach(list::add);
        return list;
    }

    private static Refusal badValue() {
        return new Refusal(Status.ILLEGAL_BODY, "not a value of that property");
    }
}
