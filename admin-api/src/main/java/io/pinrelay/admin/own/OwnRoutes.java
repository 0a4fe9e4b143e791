package io.pinrelay.admin.own;

import io.pinrelay.admin.api.Routes;
import io.pinrelay.core.account.Accounts;
import io.pinrelay.core.jobs.Notifier;
import java.util.List;

/** The routes for a user's own things. */
public final class OwnRoutes {
    private static final int DOWNLOADS = 4;
    private static final int TESTS = 2;

    private OwnRoutes() {}

    public static List<Routes> of(Accounts accounts, Notifier notifier) {
        Home home = new Home(accounts);
        AtOnce downloads = new AtOnce(DOWNLOADS, "downloads");
        return List.of(
                new DashboardRoutes(home),
                new QrRoutes(),
                new PartRoutes(home),
                new PinRoutes(home),
                new HistoryRoutes(home, downloads),
                new NotificationRoutes(notifier, new AtOnce(TESTS, "tests")),
                new ExportRoutes(home, notifier, downloads));
    }
}
