package io.pinrelay.session.imports;

import static io.pinrelay.session.imports.Findings.Weight.LOCKOUT;

import io.pinrelay.core.model.Device;
import io.pinrelay.session.imports.AccountMerge.Plan;
import io.pinrelay.session.imports.Findings.Finding;
import io.pinrelay.session.store.Destination;
import io.pinrelay.session.store.Destination.Standing;
import io.pinrelay.session.user.UserName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Imports accounts, a batch to a transaction. It plans without locks, and plans again if something got in between. */
public final class AccountImport {
    private static final int TRIES = 5;

    private record Read(LegacyAccount account, List<LegacyDashboard> dashboards) {
        Stream<String> tokens() {
            return dashboards.stream()
                    .flatMap(dashboard -> dashboard.model().devices().stream())
                    .map(Device::token)
                    .filter(Objects::nonNull);
        }
    }

    private final Destination destination;
    private final Findings findings;
    private final TokenClaims tokens = new TokenClaims();

    public AccountImport(Destination destination, Findings findings) {
        this.destination = destination;
        this.findings = findings;
    }

    /** The accounts have different names. Gives their arrivals, in the same order. */
    public List<Arrival> take(List<LegacyAccount> accounts) {
        List<Read> batch = accounts.stream()
                .map(account -> new Read(account, ProfileReader.read(account.profile(), findings.about(account))))
                .toList();
        try {
            return store(batch);
        } catch (Destination.Rejected rejected) {
            return batch.stream().map(account -> storeAlone(account, TRIES)).toList();
        }
    }

    private Arrival storeAlone(Read read, int tries) {
        try {
            return store(List.of(read)).getFirst();
        } catch (Destination.Rejected rejected) {
            if (tries > 1) {
                return storeAlone(read, tries - 1);
            }
            findings.about(read.account()).add(LOCKOUT, "it is left out: " + rejected.getMessage());
            return Arrival.SKIPPED;
        }
    }

    private List<Arrival> store(List<Read> batch) {
        Map<UserName, Standing> standings = destination.standings(
                batch.stream().map(read -> read.account().name()).toList());
        tokens.knowStored(
                destination.keysOf(batch.stream().flatMap(Read::tokens).toList()));
        List<Finding> found = new ArrayList<>();
        List<Plan> plans = new ArrayList<>();
        for (Read read : batch) {
            Findings about = new Findings(found::add).about(read.account());
            Standing standing = standings.get(read.account().name());
            if (standing == null) {
                about.note("it was deleted here, and stays deleted");
                plans.add(new Plan(null, Arrival.SKIPPED));
            } else {
                plans.add(new AccountMerge(read.account(), standing, tokens, about).plan(read.dashboards()));
            }
        }
        destination.store(
                plans.stream().map(Plan::change).filter(Objects::nonNull).toList());
        found.forEach(findings.listener());
        return plans.stream().map(Plan::arrival).toList();
    }
}
