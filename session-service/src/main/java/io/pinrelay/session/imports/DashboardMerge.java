package io.pinrelay.session.imports;

import static io.pinrelay.session.imports.Findings.Weight.LOSS;
import static java.util.Objects.requireNonNull;

import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Device;
import io.pinrelay.core.model.Keys;
import io.pinrelay.core.model.SeriesIds;
import io.pinrelay.core.model.Spec;
import io.pinrelay.core.model.Tag;
import io.pinrelay.core.model.Widget;
import io.pinrelay.session.store.Cell;
import io.pinrelay.session.store.Cells;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Merges a dashboard of the legacy server into its counterpart here, part by part. A part follows the legacy server only
 * while it is here as the last import left it. Devices and tags are never deleted.
 */
final class DashboardMerge {
    /** @param cells none if the legacy server's values are as they were last time */
    record Result(Dashboard dashboard, List<Cell> cells, Ledger.Entry entry) {}

    private static final String VALUES = "values";

    private final Dashboard here;
    private final Ledger.Entry last;
    private final Keys keys;
    private final Predicate<Device> mayHaveToken;
    private final Findings findings;
    private final Map<String, String> parts = new HashMap<>();
    private final Map<Integer, Long> deviceKeys;

    DashboardMerge(Dashboard here, Ledger.Entry last, Keys keys, Predicate<Device> mayHaveToken, Findings findings) {
        this.here = here;
        this.last = last;
        this.keys = keys;
        this.mayHaveToken = mayHaveToken;
        this.findings = findings;
        deviceKeys = new HashMap<>(last.keys());
    }

    static Dashboard filled(
            Dashboard shell, Collection<Widget> widgets, Collection<Device> devices, Collection<Tag> tags) {
        return new Dashboard(
                shell.id(),
                shell.createdAt(),
                shell.updatedAt(),
                shell.active(),
                shell.shareToken(),
                shell.settings(),
                List.copyOf(widgets),
                List.copyOf(devices),
                List.copyOf(tags));
    }

    Result with(LegacyDashboard legacy) {
        Dashboard there = legacy.model();
        Dashboard merged = new Dashboard(
                here.id(),
                here.createdAt(),
                Math.max(here.updatedAt(), there.updatedAt()),
                requireNonNull(choose("whether it is active", here.active(), there.active(), String::valueOf)),
                choose("the share token", here.shareToken(), there.shareToken(), token -> token),
                requireNonNull(choose(
                        "the settings",
                        here.settings(),
                        there.settings(),
                        all -> all.spec().json())),
                widgets(there),
                devices(there),
                tags(there));
        return new Result(
                merged, cells(legacy, merged), new Ledger.Entry(here.id(), here.createdAt(), parts, deviceKeys));
    }

    private List<Widget> widgets(Dashboard there) {
        Map<Long, Widget> ours = byId(here.widgets(), Widget::id);
        Map<Long, Widget> theirs = byId(there.widgets(), Widget::id);
        Set<Long> ids = new LinkedHashSet<>(ours.keySet());
        ids.addAll(theirs.keySet());
        return ids.stream()
                .map(id -> choose(
                        "widget " + id,
                        ours.get(id),
                        theirs.get(id),
                        widget -> widget.spec().json()))
                .filter(Objects::nonNull)
                .toList();
    }

    private List<Device> devices(Dashboard there) {
        Map<Integer, Device> devices = byId(here.devices(), Device::id);
        for (Device theirs : there.devices()) {
            Device ours = devices.get(theirs.id());
            Long key = deviceKeys.get(theirs.id());
            if (key == null) {
                key = keys.next();
                deviceKeys.put(theirs.id(), key);
                ours = new Device(theirs.id(), key, null, new SeriesIds(key), theirs.spec());
            }
            if (ours != null && ours.key() == key) {
                devices.put(ours.id(), device(ours, theirs));
            } else {
                findings.note("device " + theirs.id() + " was deleted here, and stays deleted");
            }
        }
        return List.copyOf(devices.values());
    }

    private Device device(Device ours, Device theirs) {
        String name = "device " + ours.id();
        String tokenPart = "the token of " + name;
        Spec spec = requireNonNull(choose(name, ours.spec(), theirs.spec(), Spec::json));
        String token = choose(tokenPart, ours.token(), theirs.token(), text -> text);
        Device merged = new Device(ours.id(), ours.key(), token, ours.series(), spec);
        if (token == null || token.equals(ours.token()) || mayHaveToken.test(merged)) {
            return merged;
        }
        findings.add(LOSS, tokenPart + " is left out: another device has the same");
        // As if it had not been seen, so that it is taken once it is free.
        parts.compute(tokenPart, (part, seen) -> last.parts().get(part));
        return new Device(ours.id(), ours.key(), ours.token(), ours.series(), spec);
    }

    private List<Tag> tags(Dashboard there) {
        Map<Integer, Tag> tags = byId(here.tags(), Tag::id);
        for (Tag theirs : there.tags()) {
            Tag ours = tags.get(theirs.id());
            Spec spec = choose("tag " + theirs.id(), ours == null ? null : ours.spec(), theirs.spec(), Spec::json);
            if (spec != null) {
                tags.put(theirs.id(), Tag.of(ours == null ? keys.next() : ours.key(), spec.tree()));
            }
        }
        Set<String> names = new HashSet<>();
        return tags.values().stream()
                .map(tag -> tag.name().isEmpty() || names.add(tag.name()) ? tag : renamed(tag))
                .toList();
    }

    /** With two tags of one name, every edit of the dashboard would be refused. */
    private Tag renamed(Tag tag) {
        String name = tag.name() + " " + tag.id();
        findings.note("tag " + tag.id() + " is called \"" + name + "\" here, since another tag has its name");
        return Tag.of(tag.key(), tag.spec().tree().put("name", name));
    }

    private List<Cell> cells(LegacyDashboard legacy, Dashboard merged) {
        Map<Integer, Long> targets = new HashMap<>(deviceKeys);
        merged.tags().stream()
                .filter(tag -> parts.containsKey("tag " + tag.id()))
                .forEach(tag -> targets.put(tag.id(), tag.key()));
        List<Cell> cells = legacy.states().cells(targets);
        String print =
                Ledger.fingerprint(Cells.newBuilder().addAllCells(cells).build().toByteArray());
        parts.put(VALUES, print);
        return print.equals(last.parts().get(VALUES)) ? List.of() : cells;
    }

    /** Null stands for a part that one side lacks. The part's name is stored in the ledger, so it never changes. */
    private <T> @Nullable T choose(String part, @Nullable T ours, @Nullable T theirs, Function<T, String> text) {
        String base = last.parts().get(part);
        String mine = ours == null ? null : Ledger.fingerprint(text.apply(ours));
        String next = theirs == null ? null : Ledger.fingerprint(text.apply(theirs));
        if (next != null) {
            parts.put(part, next);
        }
        if (Objects.equals(next, base) || Objects.equals(next, mine)) {
            return ours;
        }
        if (Objects.equals(mine, base)) {
            return theirs;
        }
        findings.note("both servers have changed " + part + ": this one's change stays");
        return ours;
    }

    private static <K, T> Map<K, T> byId(List<T> all, Function<T, K> id) {
        Map<K, T> map = new LinkedHashMap<>();
        all.forEach(item -> map.put(id.apply(item), item));
        return map;
    }
}
