package io.pinrelay.e2e;

import io.pinrelay.e2e.client.Endpoint;
import org.junit.jupiter.api.extension.RegisterExtension;

/** As {@link OnBrowser}, on the shared cluster. The window is at the accounts' home, unless a test overrides {@link #site}. */
abstract class OnClusterBrowser extends OnSharedCluster implements InBrowser {
    @RegisterExtension
    final Browsers browsers = new Browsers();

    @Override
    public BrowserWindow window() {
        return browsers.first(site());
    }

    @Override
    public Endpoint site() {
        return home.endpoint();
    }
}
