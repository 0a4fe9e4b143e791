package io.pinrelay.session.store;

import io.pinrelay.core.model.Dashboard;
import io.pinrelay.session.user.UserName;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The account tables, as an import sees them. Its methods block. */
public interface Destination {
    /** For a dry run where there is no database yet. */
    Destination NOWHERE = new Destination() {
        @Override
        public Map<UserName, Standing> standings(List<UserName> names) {
            return names.stream().collect(Collectors.toMap(name -> name, name -> Standing.vacant(0)));
        }

        @Override
        public Map<String, Long> keysOf(List<String> tokens) {
            return Map.of();
        }

        @Override
        public void store(List<Change> changes) {}
    };

    /**
     * What is here under a name.
     *
     * @param account its id, or the one that it is to get
     * @param ledger null if nothing has been imported into it
     * @param importedHash its password's hash, if an import has set that
     * @param passwordSavedAt when the file of that password was saved, or null if the hash only stands in for it
     * @param strangersHash its password's hash, if nothing but the address says that it is the legacy user's
     */
    record Standing(
            long account,
            boolean exists,
            long revision,
            int keysUsed,
            List<Dashboard> dashboards,
            @Nullable String ledger,
            @Nullable String importedHash,
            @Nullable Long passwordSavedAt,
            @Nullable String strangersHash) {

        static Standing vacant(long account) {
            return new Standing(account, false, 0, 0, List.of(), null, null, null, null);
        }
    }

    /** The password's hash and the role count only for an account that does not exist yet. No edit deletes anything. */
    record Change(
            UserName name,
            Standing before,
            @Nullable String passwordHash,
            boolean admin,
            int keysUsed,
            List<Edit> edits,
            String ledger) {}

    /** Nothing was stored: something has changed since it was read, or Postgres cannot hold the data. */
    final class Rejected extends RuntimeException {
        Rejected(String reason) {
            super(reason, null, false, false);
        }
    }

    /** Leaves out the names whose imported account has been deleted. */
    Map<UserName, Standing> standings(List<UserName> names);

    /** The keys of the devices that have these tokens, by token. */
    Map<String, Long> keysOf(List<String> tokens);

    /** All or nothing. */
    void store(List<Change> changes);
}
