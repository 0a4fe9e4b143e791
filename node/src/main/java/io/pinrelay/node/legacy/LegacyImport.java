package io.pinrelay.node.legacy;

import static io.pinrelay.session.imports.Findings.Weight.LOCKOUT;

import io.pinrelay.core.storage.Database;
import io.pinrelay.node.legacy.Survey.Source;
import io.pinrelay.node.storage.DatabaseUrl;
import io.pinrelay.node.storage.ImportLock;
import io.pinrelay.protocol.PasswordDigest;
import io.pinrelay.routing.store.Evictions;
import io.pinrelay.session.imports.AccountImport;
import io.pinrelay.session.imports.Arrival;
import io.pinrelay.session.imports.Arrival.Outcome;
import io.pinrelay.session.imports.Findings;
import io.pinrelay.session.imports.LegacyAccount;
import io.pinrelay.session.store.Destination;
import io.pinrelay.session.store.ImportStore;
import io.pinrelay.session.store.UnfinishedImport;
import io.pinrelay.session.user.ImportedPasswords;
import io.pinrelay.session.user.ImportedPasswords.Wanted;
import io.pinrelay.session.user.UserName;
import io.pinrelay.telemetry.store.ImportedHistory;
import io.pinrelay.telemetry.store.Means;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of an import: the accounts, so that boards work early, then the history, then the passwords. Each step can be
 * repeated, so a run that was cut short is finished by the next. It blocks.
 */
public final class LegacyImport {
    private static final int BATCH_ACCOUNTS = 200;
    private static final int BATCH_BYTES = 2 << 20;

    private final LegacyFolder folder;
    private final UserName firstAdmin;
    private final Report report;
    private final Findings findings;
    private final Map<Source, Arrival> arrivals = new LinkedHashMap<>();

    /** The account of the first admin's address is an administrator, also if it is this import that makes it. */
    public LegacyImport(LegacyFolder folder, String adminEmail, Report report) {
        this.folder = folder;
        this.firstAdmin = new UserName(adminEmail);
        this.report = report;
        this.findings = report.findings();
    }

    public void run(DatabaseUrl url, Database database) {
        ImportLock lock = ImportLock.take(url);
        try (lock) {
            UnfinishedImport mark = UnfinishedImport.begin(
                    database,
                    folder.realPath().toString(),
                    folder.accountFiles().stream().map(LegacyFolder::name).toList());
            importAccounts(new ImportStore(database, new Evictions(), true));

            ImportedHistory history = new ImportedHistory(database);
            long records = readHistory(history::add);
            history.finish();
            report.end("History: " + Report.count(records, "record"));

            List<Wanted> passwords = passwords();
            ImportedPasswords.store(database, passwords, done -> report.progress("Passwords", done, passwords.size()));
            report.end("Passwords: " + Report.number(passwords.size()) + " hashed");
            if (!report.leftBoardsOut()) {
                mark.finish().forEach(report::stillUnfinished);
            }
        }
    }

    /** Reads and reports all that {@link #run} would, and stores nothing. The database is null if there is none yet. */
    public void rehearse(@Nullable Database database) {
        importAccounts(database == null ? Destination.NOWHERE : new ImportStore(database, new Evictions(), false));
        report.end("History: " + Report.count(readHistory((series, means) -> {}), "record"));
        report.end("Passwords: " + Report.number(passwords().size()) + " to hash");
    }

    private void importAccounts(Destination destination) {
        report.begin();
        List<Source> sources = survey();
        AccountImport accounts = new AccountImport(destination, findings);
        Map<Source, LegacyAccount> batch = new LinkedHashMap<>();
        long bytes = 0;
        for (int i = 0; i < sources.size(); i++) {
            report.progress("Accounts", i, sources.size());
            read(sources.get(i), batch);
            bytes += sources.get(i).file().toFile().length();
            if (batch.size() == BATCH_ACCOUNTS || bytes >= BATCH_BYTES || i == sources.size() - 1) {
                var outcomes = accounts.take(List.copyOf(batch.values())).iterator();
                batch.keySet().forEach(source -> arrivals.put(source, outcomes.next()));
                batch.clear();
                bytes = 0;
            }
        }
        report.endAccounts(arrivals.values());
    }

    private List<Source> survey() {
        Survey survey = new Survey(folder, findings);
        List<Path> files = folder.accountFiles();
        for (int i = 0; i < files.size(); i++) {
            report.progress("Account files", i, files.size());
            survey.look(files.get(i));
        }
        return List.copyOf(survey.sources());
    }

    private void read(Source source, Map<Source, LegacyAccount> batch) {
        try {
            LegacyAccount account = AccountFile.read(source.file());
            if (!account.name().equals(source.name())) {
                throw new Unreadable("it holds another account now");
            }
            batch.put(source, account.withAdmin(isAdmin(account)));
        } catch (Unreadable changed) {
            findings.about(folder.shown(source.file()))
                    .add(
                            LOCKOUT,
                            "the account is left out: " + changed.getMessage() + ". Stop the legacy server first");
        }
    }

    /** Every legacy server starts with an administrator whose password is known to all. */
    private boolean isAdmin(LegacyAccount account) {
        boolean admin = account.admin() || account.name().equals(firstAdmin);
        if (admin && account.digest().equals(PasswordDigest.of(account.name().email(), "admin"))) {
            findings.about(account)
                    .note("its password is \"admin\", so it is not made an administrator: change that password");
            return false;
        }
        return admin;
    }

    /** Gives the number of records. */
    private long readHistory(BiConsumer<Long, Means> store) {
        HistoryFiles files = new HistoryFiles(folder, findings, store);
        Map<String, List<Path>> unclaimed = new TreeMap<>(folder.historyFolders());
        int all = unclaimed.size();
        arrivals.forEach((source, arrival) -> {
            report.progress("History of accounts", all - unclaimed.size(), all);
            List<Path> own = unclaimed.remove(LegacyFolder.historyName(source.name()));
            // A backup is old by nature, while the history beside it is not.
            boolean outdated = arrival.outcome() == Outcome.OUTDATED && !source.backup();
            if (own != null && !outdated && arrival.outcome() != Outcome.SKIPPED) {
                files.read(own, arrival);
            }
        });
        unclaimed.values().forEach(orphans -> orphans.forEach(files::skip));
        return files.records();
    }

    private List<Wanted> passwords() {
        return arrivals.values().stream()
                .map(Arrival::password)
                .filter(Objects::nonNull)
                .toList();
    }
}
