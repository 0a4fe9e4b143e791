package io.pinrelay.e2e;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Endpoint;

/** What a test does with its {@link BrowserWindow}, on a node or on a cluster. */
interface InBrowser {
    BrowserWindow window();

    /** The node that the window is at. */
    Endpoint site();

    default Page page() {
        return window().page();
    }

    /** Signs the account in, and opens a path of the app. */
    default Page open(Account account, String path) {
        return open(Api.login(site(), account), path);
    }

    /** The same with a login that the test has already, which spares a slow hash. */
    default Page open(Api login, String path) {
        return window().signedIn(login).open(path);
    }

    default Page open(String path) {
        return window().open(path);
    }

    /** Clicks a link or a button that leads to another page, and waits until this one is gone. */
    default void follow(Locator way) {
        way.waitFor();
        window().leaveBy(way::click);
    }

    default void settle() {
        window().settle();
    }

    default void allowErrors(String regex) {
        window().allowErrors(regex);
    }

    default void checkAccessibility() {
        window().checkAccessibility();
    }

    default void shoot(String name) {
        window().shoot(name);
    }

    /** By its whole name, and within the open dialog if there is one. */
    default Locator role(AriaRole role, String name) {
        return front().getByRole(
                        role, new Locator.GetByRoleOptions().setName(name).setExact(true));
    }

    default Locator button(String name) {
        return role(AriaRole.BUTTON, name);
    }

    default Locator link(String name) {
        return role(AriaRole.LINK, name);
    }

    default Locator heading(String name) {
        return role(AriaRole.HEADING, name);
    }

    default Locator field(String label) {
        return front().getByLabel(label, new Locator.GetByLabelOptions().setExact(true));
    }

    default Locator text(String part) {
        return page().getByText(part);
    }

    private Locator front() {
        return page().locator("dialog[open], body:not(:has(dialog[open]))").last();
    }
}
