package io.pinrelay.session.imports;

import static io.pinrelay.session.imports.Findings.Weight.LOCKOUT;

import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Device;
import io.pinrelay.core.model.Keys;
import io.pinrelay.core.model.Wiring;
import io.pinrelay.session.imports.Arrival.Outcome;
import io.pinrelay.session.rules.Rulebook;
import io.pinrelay.session.store.Destination.Change;
import io.pinrelay.session.store.Destination.Standing;
import io.pinrelay.session.store.Edit;
import io.pinrelay.session.user.ImportedPasswords;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out what a legacy account changes here. It stores nothing. */
final class AccountMerge {
    /** @param change null if there is nothing to store */
    record Plan(@Nullable Change change, Arrival arrival) {}

    private final LegacyAccount legacy;
    private final Standing standing;
    private final TokenClaims tokens;
    private final Findings findings;
    private final Ledger last;
    private final Keys keys;
    private final Map<Integer, Dashboard> dashboards = new HashMap<>();
    private final Map<Integer, Ledger.Entry> entries;
    private final List<Edit> edits = new ArrayList<>();

    AccountMerge(LegacyAccount legacy, Standing standing, TokenClaims tokens, Findings findings) {
        this.legacy = legacy;
        this.standing = standing;
        this.tokens = tokens;
        this.findings = findings;
        last = standing.ledger() == null ? Ledger.EMPTY : Ledger.parse(standing.ledger());
        keys = new Keys(standing.account(), standing.keysUsed());
        standing.dashboards().forEach(dashboard -> dashboards.put(dashboard.id(), dashboard));
        entries = new HashMap<>(last.dashboards());
    }

    Plan plan(List<LegacyDashboard> given) {
        if (legacy.savedAt() < last.savedAt()) {
            findings.note("a newer copy was imported before, so this one changes nothing");
            return new Plan(null, arrival(Outcome.OUTDATED, null));
        }
        if (standing.strangersHash() != null && !ImportedPasswords.matches(legacy.digest(), standing.strangersHash())) {
            findings.add(
                    LOCKOUT,
                    "it is left out: someone has registered this address here, with another password."
                            + " Delete that account, or have its user set the legacy password, and import again");
            return new Plan(null, Arrival.SKIPPED);
        }
        if (standing.exists() && standing.ledger() == null) {
            findings.note("already has an account here, which keeps its password and role, and gains the dashboards");
        } else if (!standing.exists() && legacy.digest().isEmpty()) {
            findings.note("has no password, as with a Facebook login: pinrelay user reset-password gives it one");
        }
        Set<Integer> takenIds = new HashSet<>(dashboards.keySet());
        given.forEach(dashboard -> takenIds.add(dashboard.model().id()));
        given.forEach(dashboard -> merge(dashboard, takenIds));

        Ledger ledger = new Ledger(legacy.savedAt(), entries);
        String stopgap = standing.exists() ? null : stopgap();
        Change change = new Change(legacy.name(), standing, stopgap, legacy.admin(), keys.used(), edits, ledger.json());
        Outcome outcome = !standing.exists() ? Outcome.NEW : edits.isEmpty() ? Outcome.UNCHANGED : Outcome.CHANGED;
        return new Plan(
                outcome == Outcome.UNCHANGED && ledger.equals(last) ? null : change,
                arrival(outcome, password(standing.exists() ? standing.importedHash() : stopgap)));
    }

    private void merge(LegacyDashboard given, Set<Integer> takenIds) {
        Dashboard there = given.model();
        Findings about = findings.about("dashboard " + there.id());
        Ledger.Entry known = entries.get(there.id());
        Dashboard before = known == null ? null : counterpart(known).orElse(null);
        if (known != null && before == null) {
            about.note("it was deleted here, and stays deleted");
            return;
        }
        Dashboard here = before != null ? before : blank(there, idFor(there.id(), takenIds, about));
        Ledger.Entry entry = known != null ? known : new Ledger.Entry(here.id(), here.createdAt(), Map.of(), Map.of());
        for (Device device : there.devices()) {
            // Its widgets would switch the wrong board.
            if (!entry.keys().containsKey(device.id())
                    && here.findDevice(device.id()).isPresent()) {
                about.add(
                        LOCKOUT,
                        "its changes are left out: both servers have added a device " + device.id()
                                + ". Delete one of the two, and import again");
                return;
            }
        }
        DashboardMerge.Result merged = new DashboardMerge(
                        here, entry, keys, device -> tokens.claim(legacy.name(), there.id(), device), about)
                .with(given);
        Dashboard after = merged.dashboard();
        entries.put(there.id(), merged.entry());
        dashboards.put(after.id(), after);
        if (!after.equals(before) || !merged.cells().isEmpty()) {
            boolean unattended = new Rulebook(after, new Wiring(after)).runsUnattended();
            edits.add(new Edit(after.id(), before, after, merged.cells(), unattended));
        }
    }

    /** Boards know no dashboard's id, so one that is taken here can give way. */
    private int idFor(int wanted, Set<Integer> takenIds, Findings about) {
        if (!dashboards.containsKey(wanted)) {
            return wanted;
        }
        int id = 1;
        while (!takenIds.add(id)) {
            id++;
        }
        about.note("it is dashboard " + id + " here, since its id is taken");
        return id;
    }

    private static Dashboard blank(Dashboard there, int id) {
        return new Dashboard(
                id,
                there.createdAt(),
                there.updatedAt(),
                there.active(),
                there.shareToken(),
                there.settings(),
                List.of(),
                List.of(),
                List.of());
    }

    private Optional<Dashboard> counterpart(Ledger.Entry entry) {
        return Optional.ofNullable(dashboards.get(entry.id())).filter(here -> here.createdAt() == entry.createdAt());
    }

    private String stopgap() {
        return legacy.digest().isEmpty() ? ImportedPasswords.NONE : ImportedPasswords.PENDING;
    }

    private ImportedPasswords.@Nullable Wanted password(@Nullable String importedHash) {
        boolean current = Long.valueOf(legacy.savedAt()).equals(standing.passwordSavedAt());
        return importedHash == null || legacy.digest().isEmpty() || current
                ? null
                : new ImportedPasswords.Wanted(standing.account(), legacy.digest(), legacy.savedAt(), importedHash);
    }

    private Arrival arrival(Outcome outcome, ImportedPasswords.@Nullable Wanted password) {
        Map<Arrival.Place, Arrival.Source> devices = new HashMap<>();
        entries.forEach((id, entry) -> counterpart(entry).stream()
                .flatMap(here -> here.devices().stream())
                .filter(device -> Long.valueOf(device.key()).equals(entry.keys().get(device.id())))
                .forEach(device -> devices.put(
                        new Arrival.Place(id, device.id()), new Arrival.Source(device.key(), device.series()))));
        long here = entries.values().stream()
                .flatMap(entry -> counterpart(entry).stream())
                .count();
        return new Arrival(outcome, (int) here, Map.copyOf(devices), password);
    }
}
