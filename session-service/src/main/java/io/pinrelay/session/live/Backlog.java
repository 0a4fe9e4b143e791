package io.pinrelay.session.live;

import com.google.protobuf.ByteString;
import io.pinrelay.core.model.Widget;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a widget that shows more than the last value needs to be drawn again. */
interface Backlog {
    ByteString CLEAR = ByteString.copyFromUtf8("clr");

    static @Nullable Backlog of(Widget widget) {
        return switch (widget.type()) {
            case TERMINAL -> new LastValues(25);
            case LCD -> widget.spec().tree().path("advancedMode").asBoolean() ? new LastValues(6) : null;
            case TABLE -> new Table(widget.spec().tree());
            default -> null;
        };
    }

    void add(ByteString value);

    /** Values that, added to a new backlog, make it equal to this one. */
    List<ByteString> replay();

    int bytes();

    /** The lines of a terminal, or the commands to an LCD. */
    final class LastValues implements Backlog {
        private final int capacity;
        private final Deque<ByteString> values = new ArrayDeque<>();

        LastValues(int capacity) {
            this.capacity = capacity;
        }

        @Override
        public void add(ByteString value) {
            if (value.equals(CLEAR)) {
                values.clear();
                return;
            }
            values.addLast(value);
            if (values.size() > capacity) {
                values.removeFirst();
            }
        }

        @Override
        public List<ByteString> replay() {
            return List.copyOf(values);
        }

        @Override
        public int bytes() {
            return values.stream().mapToInt(ByteString::size).sum();
        }
    }
}
