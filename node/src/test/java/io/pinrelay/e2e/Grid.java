package io.pinrelay.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;

/** An open dashboard, as its tests look at it. */
public record Grid(Page page) {
    public Locator cell(int widget) {
        return page.locator("[data-widget='" + widget + "']");
    }

    /** The line under the title. */
    public Locator state() {
        return page.locator(".board-state");
    }

    public Locator toasts() {
        return page.locator(".toasts");
    }

    /** Runs a script that has the page's {@code board}. */
    public Object withBoard(String script) {
        return page.locator("main > :last-child").evaluate("async ({ board }) => { " + script + " }");
    }

    /** Waits until the editor has stored what it shows. */
    void awaitSaved() {
        assertThat(page.locator("grid-editor .cells")).hasAttribute("aria-busy", "false");
    }
}
