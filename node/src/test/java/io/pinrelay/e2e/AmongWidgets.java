package io.pinrelay.e2e;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;

/** Finds the tiles of an open dashboard. */
interface AmongWidgets extends InBrowser {
    /** By its label, or its kind's title if it has none. */
    default Locator tile(String name) {
        return role(AriaRole.GROUP, name);
    }

    /** Waits until the tile has this text, and no other beside its label. */
    default void shows(String name, String text) {
        PlaywrightAssertions.assertThat(tile(name).locator(".face")).hasText(text);
    }

    default Locator slider(String name) {
        return role(AriaRole.SLIDER, name);
    }
}
