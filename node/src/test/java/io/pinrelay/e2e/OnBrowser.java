package io.pinrelay.e2e;

import io.pinrelay.e2e.client.Endpoint;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Tests of the app on the shared node: {@code Page page = open(account(...), "/dashboards/1")}, and then the methods of
 * {@link InBrowser}. To test on a phone, begin with {@code browsers.phone(endpoint)}.
 */
abstract class OnBrowser extends OnSharedNode implements InBrowser {
    @RegisterExtension
    final Browsers browsers = new Browsers();

    @Override
    public BrowserWindow window() {
        return browsers.first(site());
    }

    @Override
    public Endpoint site() {
        return endpoint;
    }
}
