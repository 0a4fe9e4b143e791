package io.pinrelay.session.live;

import io.pinrelay.session.store.Cell;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** What has changed on one loop since the journal last took it. */
public final class Changes {
    private final Queue<Journalled> changed = new ArrayDeque<>();
    private List<Cell> cells = new ArrayList<>();

    /** How many have yet to be made into cells. */
    public int unprepared() {
        return changed.size();
    }

    /** Does some of the work of {@link #take} ahead of it, so that the loop can relay in between. */
    public void prepare(int most) {
        for (int i = 0; i < most && !changed.isEmpty(); i++) {
            cells.add(changed.remove().collect());
        }
    }

    public List<Cell> take() {
        prepare(changed.size());
        List<Cell> all = cells;
        cells = new ArrayList<>();
        return all;
    }

    void add(Journalled state) {
        changed.add(state);
    }
}
