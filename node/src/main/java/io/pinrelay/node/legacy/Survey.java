package io.pinrelay.node.legacy;

import static io.pinrelay.session.imports.Findings.Weight.LOCKOUT;
import static io.pinrelay.session.imports.Findings.Weight.NOTE;

import io.pinrelay.session.imports.Findings;
import io.pinrelay.session.imports.LegacyAccount;
import io.pinrelay.session.user.UserName;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the one file that each account is imported from. Only a file's contents say whose it is. */
final class Survey {
    /** @param backup whether it stands in for a damaged file */
    record Source(UserName name, Path file, long savedAt, boolean backup) {
        boolean hasOldName() {
            return LegacyFolder.name(file).startsWith("u_" + name.email());
        }
    }

    private static final Comparator<Source> PRECEDENCE =
            Comparator.comparing((Source source) -> !source.hasOldName()).thenComparingLong(Source::savedAt);

    private final LegacyFolder folder;
    private final Findings findings;
    private final Map<UserName, Source> sources = new LinkedHashMap<>();

    /** There is one for each account and day, so they are listed only if one is needed. */
    private @Nullable Map<String, List<Path>> backups;

    Survey(LegacyFolder folder, Findings findings) {
        this.folder = folder;
        this.findings = findings;
    }

    void look(Path file) {
        try {
            add(file, false);
        } catch (Unreadable damage) {
            fallBack(file, damage);
        }
    }

    Collection<Source> sources() {
        return sources.values();
    }

    /** After a crash the legacy server does the same. Other damage hides newer data, which can still be saved. */
    private void fallBack(Path file, Unreadable damage) {
        Findings about = findings.about(folder.shown(file));
        if (folder.isSuperseded(file)) {
            about.note("it is skipped: the account has a file under the newer name");
            return;
        }
        for (Path copy : backupsOf(file)) {
            try {
                add(copy, true);
                about.add(
                        damage.cutShort ? NOTE : LOCKOUT,
                        damage.getMessage() + ", so " + folder.shown(copy) + " is used in its place");
                return;
            } catch (Unreadable tooDamaged) {
                findings.about(folder.shown(copy)).note("it is skipped: " + tooDamaged.getMessage());
            }
        }
        about.add(LOCKOUT, "the account is left out: " + damage.getMessage() + ", and it has no usable backup");
    }

    private List<Path> backupsOf(Path file) {
        if (backups == null) {
            backups = folder.backups();
        }
        return backups.getOrDefault(LegacyFolder.name(file), List.of());
    }

    private void add(Path file, boolean backup) throws Unreadable {
        LegacyAccount account = AccountFile.read(file);
        sources.merge(account.name(), new Source(account.name(), file, account.savedAt(), backup), this::better);
    }

    private Source better(Source first, Source second) {
        boolean secondWins = PRECEDENCE.compare(second, first) > 0;
        Source winner = secondWins ? second : first;
        findings.about(folder.shown((secondWins ? first : second).file()))
                .note("it is skipped: " + folder.shown(winner.file()) + " holds the same account");
        return winner;
    }
}
