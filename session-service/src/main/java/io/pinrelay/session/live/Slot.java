package io.pinrelay.session.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import io.pinrelay.core.Decimal;
import io.pinrelay.core.history.Recorder;
import io.pinrelay.core.model.Widget;
import io.pinrelay.core.model.WidgetType;
import io.pinrelay.protocol.Pin;
import io.pinrelay.session.store.Cell;
import io.pinrelay.session.store.PinState;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One pin of a device or a tag: its value, and all else that is kept of it. */
final class Slot extends Journalled {
    private static final byte[] EMPTY = {};

    /** Values up to this size share one buffer, and cost nothing from the budget. */
    private static final int SMALL = 16;

    /** A number may be printed with one digit now, and with twenty next. */
    private static final int NEVER_SHRUNK = 64;

    final Pin pin;
    final LiveTarget target;
    private final Budget budget;

    private byte[] value = EMPTY;
    private int length;
    private long reportedAt;
    private long unheardAt;
    private boolean commanded;
    private Map<String, String> properties = Map.of();
    private int weight;

    private List<Widget> widgets = List.of();
    private @Nullable Widget backlogOwner;
    private @Nullable Backlog backlog;
    private long seriesId = -1;
    private Recorder.@Nullable Series series;
    private @Nullable RecentReadings recent;
    private @Nullable Triggers triggers;

    /** For the triggers: whether the last write changed the value, and the value as a number. */
    private boolean differs;

    private double number;

    Slot(LiveTarget target, Pin pin) {
        super(target.account);
        this.target = target;
        this.pin = pin;
        this.budget = target.account.budget;
    }

    /** Takes a value from the device itself. If it is a number, it is a reading. */
    void report(byte[] bytes, int offset, int count, long now) {
        record(bytes, offset, count, now);
        reportedAt = now;
    }

    /** Takes a value from a client. If it is a number, it is a reading. */
    void record(byte[] bytes, int offset, int count, long now) {
        store(bytes, offset, count);
        double reading = Decimal.parse(bytes, offset, count);
        number = reading;
        if (series != null && !Double.isNaN(reading)) {
            series.record(reading, now);
            if (recent != null) {
                recent.add(reading, now);
            }
        }
    }

    /** Takes a value that is no reading, and makes this a control pin. */
    void command(byte[] bytes, int offset, int count) {
        store(bytes, offset, count);
        number = triggers == null ? Double.NaN : Decimal.parse(bytes, offset, count);
        markAsControl();
    }

    /** Adds a reading to the history alone. */
    void recordPast(double reading, long time) {
        if (series != null) {
            series.record(reading, time);
        }
    }

    /** Takes a value that the device had at an earlier time, and that the history has already. */
    void catchUp(byte[] bytes, long time) {
        store(bytes, 0, bytes.length);
        reportedAt = Math.max(reportedAt, time);
        number = Decimal.parse(bytes, 0, bytes.length);
    }

    /** Whether a reading of this time is newer than the value. A command has no time, so none is newer than that. */
    boolean isOlderThan(long time) {
        return time >= reportedAt && !isControl();
    }

    /** Forgets the value, and the lines or rows that a widget has gathered. */
    void erase() {
        store(EMPTY, 0, 0);
        restartBacklog(List.of(Backlog.CLEAR));
        number = Double.NaN;
        rearm();
    }

    /** Sets off the rules for the value that was just written, but no webhook. */
    void fireRules(long now) {
        if (triggers != null) {
            triggers.fireRules(triggers.overwrites ? value.clone() : value, length, number, differs, now);
        }
    }

    /** Sets off the rules and webhooks for the value that was just written. */
    void react(long now) {
        if (triggers != null) {
            triggers.onWrite(triggers.overwrites ? value.clone() : value, length, number, differs, now);
        }
    }

    /** A rule has written the value, which fires no rule but may re-arm some. */
    void rearm() {
        if (triggers != null) {
            triggers.rearm(value, length, number);
        }
    }

    /** A timer has written the value while the device was away. */
    void unheardAt(long time) {
        unheardAt = time;
    }

    /** That time, or 0. It is given once. */
    long takeUnheardAt() {
        long time = unheardAt;
        if (time != 0) {
            unheardAt = 0;
            changed();
        }
        return time;
    }

    /** Whether it has rules or webhooks, none of which writes to this very pin. */
    boolean reactsElsewhere() {
        return triggers != null && !triggers.overwrites;
    }

    /** A rule that an edit has left as it was does not fire again. */
    void watch(@Nullable Triggers next) {
        if (next != null && triggers != null) {
            next.restore(triggers.tripped());
        }
        triggers = next;
    }

    void markAsControl() {
        commanded = true;
    }

    void setProperty(String name, String text) {
        budget.require(
                0, text.length() - (long) properties.getOrDefault(name, "").length());
        Map<String, String> next = new HashMap<>(properties);
        next.put(name, text);
        useProperties(next);
    }

    void eraseProperty(String name) {
        Map<String, String> next = new HashMap<>(properties);
        next.remove(name);
        useProperties(next);
    }

    /** Follows an edit of the dashboard. */
    void wire(List<Widget> nextWidgets) {
        widgets = nextWidgets;
        Widget owner = widgets.stream()
                .filter(widget -> Backlog.of(widget) != null)
                .findFirst()
                .orElse(null);
        boolean sameKind = owner != null && backlogOwner != null && owner.type() == backlogOwner.type();
        backlogOwner = owner;
        if (!sameKind) {
            restartBacklog(List.of());
        }
    }

    /** A new series id means that the history was erased. */
    void recordAs(long nextSeriesId, Recorder recorder, boolean chartedLive) {
        if (nextSeriesId != seriesId) {
            seriesId = nextSeriesId;
            series = recorder.open(target.account.tenure.account(), seriesId);
            recent = null;
        }
        if (chartedLive != (recent != null)) {
            recent = chartedLive ? new RecentReadings() : null;
        }
    }

    PinState state() {
        PinState.Builder state = PinState.newBuilder()
                .setValue(ByteString.copyFrom(value, 0, length))
                .setCommanded(commanded)
                .setUnheardAt(unheardAt)
                .setReportedAt(reportedAt);
        if (backlog != null) {
            state.addAllBacklog(backlog.replay());
        }
        if (!properties.isEmpty()) {
            state.putAllProperties(properties);
        }
        if (triggers != null) {
            state.addAllTripped(triggers.tripped());
        }
        return state.build();
    }

    void restore(PinState state) {
        value = state.getValue().toByteArray();
        length = value.length;
        commanded = state.getCommanded();
        unheardAt = state.getUnheardAt();
        reportedAt = state.getReportedAt();
        properties = Map.copyOf(state.getPropertiesMap());
        if (triggers != null) {
            triggers.restore(state.getTrippedList());
        }
        // A value that a widget was made with has no backlog yet.
        restartBacklog(state.getBacklogCount() == 0 && length > 0 ? List.of(state.getValue()) : state.getBacklogList());
    }

    /** Gives back what it took from the budget. */
    void release() {
        budget.add(-1, -weight);
    }

    /** The value, with what is not UTF-8 replaced. */
    String text() {
        return new String(value, 0, length, UTF_8);
    }

    /** What a widget that shows more than the last value has gathered. */
    List<ByteString> backlog() {
        return backlog == null ? List.of() : backlog.replay();
    }

    Map<String, String> properties() {
        return properties;
    }

    boolean hasProperties() {
        return !properties.isEmpty();
    }

    List<Widget> widgets() {
        return widgets;
    }

    /** The type of the widget that its backlog is kept for, if there is one. */
    @Nullable
    WidgetType backlogType() {
        return backlogOwner == null ? null : backlogOwner.type();
    }

    List<Point> recentReadings() {
        return recent == null ? List.of() : recent.points();
    }

    @Override
    Cell cell() {
        // After a takeover, an old state of its rules would repeat an alarm or miss one.
        boolean urgent = (triggers != null && triggers.takeNews()) || isControl();
        return account.cell(target.key, pin.index(), urgent, state());
    }

    private boolean isControl() {
        boolean control = commanded;
        for (int i = 0; i < widgets.size() && !control; i++) {
            control = widgets.get(i).type().role() == WidgetType.Role.CONTROL;
        }
        return control;
    }

    private void useProperties(Map<String, String> next) {
        properties = next;
        reweigh();
        changed();
    }

    private void store(byte[] bytes, int offset, int count) {
        differs = triggers != null && !Arrays.equals(value, 0, length, bytes, offset, offset + count);
        boolean fits = count <= value.length && (value.length <= NEVER_SHRUNK || count > value.length / 4);
        if (!fits || backlog != null) {
            makeRoom(bytes, offset, count);
        }
        System.arraycopy(bytes, offset, value, 0, count);
        length = count;
        unheardAt = 0;
        changed();
    }

    private void makeRoom(byte[] bytes, int offset, int count) {
        if (count > SMALL) {
            budget.require(0, backlog != null ? count : count - (long) value.length);
        }
        value = new byte[Math.max(count, SMALL)];
        if (backlog != null && count > 0) {
            backlog.add(ByteString.copyFrom(bytes, offset, count));
        }
        reweigh();
    }

    private void restartBacklog(List<ByteString> values) {
        backlog = backlogOwner == null ? null : Backlog.of(backlogOwner);
        if (backlog != null) {
            values.forEach(backlog::add);
        }
        reweigh();
    }

    private void reweigh() {
        int next = value.length
                + (backlog == null ? 0 : backlog.bytes())
                + properties.values().stream().mapToInt(String::length).sum();
        budget.add(0, next - (long) weight);
        weight = next;
    }
}
