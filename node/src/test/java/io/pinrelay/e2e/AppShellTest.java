package io.pinrelay.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import org.junit.jupiter.api.Test;

class AppShellTest extends OnBrowser {
    @Test
    void aPathThatLeadsNowhereSaysSo() {
        open(emptyAccount(), "/nowhere");
        assertThat(heading("There is no such page")).isVisible();
        checkAccessibility();
        link("Go to your dashboards").click();
        assertThat(link("Dashboards")).hasAttribute("aria-current", "page");
        shoot("shell");
    }
}
