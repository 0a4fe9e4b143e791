package io.pinrelay.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.google.gson.JsonObject;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

class AppShellTest extends OnBrowser {
    @Test
    void aPathThatLeadsNowhereSaysSo() {
        open("/admin/users/%E0");

        assertThat(heading("There is no such page")).isVisible();
        checkAccessibility();
    }

    @Test
    void aServerThatIsAwayIsNamedUntilItIsBack() {
        allowErrors("ERR_INTERNET_DISCONNECTED");
        Page page = open("/");
        assertThat(link("Create an account")).isVisible();
        field("E-mail address").fill("alice@example.com");
        field("Password").fill("a long test password");

        page.context().setOffline(true);
        button("Sign in").click();
        assertThat(text("Trying again")).isVisible();
        assertThat(field("E-mail address")).hasValue("alice@example.com");
        shoot("unreachable");
        link("Create an account").click();
        assertThat(heading("This page could not be loaded")).isVisible();

        page.context().setOffline(false);
        assertThat(button("Create the account")).isVisible();
        assertThat(text("Trying again")).isHidden();
    }

    @Test
    void aPageOfAnEarlierReleaseReloads() {
        allowErrors("status of 404");
        Page page = open("/");
        assertThat(link("Create an account")).isVisible();
        page.evaluate("window.earlier = true");
        page.route("**/app/*/**", route -> route.fulfill(new Route.FulfillOptions().setStatus(404)));
        page.route(url -> url.endsWith("/"), route -> {
            page.unroute("**/app/*/**");
            route.resume();
        });

        link("Create an account").click();

        assertThat(button("Create the account")).isVisible();
        Assertions.assertThat(page.evaluate("window.earlier")).isNull();
    }

    @Test
    void aPageThatMissesItsFilesTriesAgain() {
        allowErrors("status of 404");
        page().route(
                        "**/shell/navigation.js",
                        route -> route.fulfill(new Route.FulfillOptions().setStatus(404)),
                        new Page.RouteOptions().setTimes(1));

        open("/");

        assertThat(heading("Sign in")).isVisible();
    }

    @Test
    void onAHomeScreenTheAppSaysThatItsServerIsAway() {
        Page page = browsers.phone(endpoint).page();
        allowErrors("status of 503|ERR_FAILED");
        page.addInitScript("navigator.standalone = true");
        open("/");
        page.waitForCondition(() -> (boolean) page.evaluate(
                "navigator.serviceWorker.getRegistration().then((found) => found?.active?.state === 'activated')"));
        JsonObject manifest = page.context().newCDPSession(page).send("Page.getAppManifest");
        Assertions.assertThat(manifest.getAsJsonArray("errors")).isEmpty();
        Assertions.assertThat(page.evaluate("""
                        async () => {
                          const url = document.querySelector("[rel=manifest]").href;
                          const { icons } = await (await fetch(url)).json();
                          const sources = [...icons.map(({ src }) => new URL(src, url)), document.querySelector("[rel=apple-touch-icon]").href];
                          const images = sources.map((src) => Object.assign(new Image(), { src }));
                          await Promise.all(images.map((image) => image.decode()));
                          return images.map((image) => image.width).join();
                        }""").toString()).endsWith("192,512,180");

        // A module that was cut off on its way would make the page reload by itself.
        assertThat(link("Create an account")).isVisible();
        page.context().route("**/*", Route::abort);
        page.reload();
        assertThat(heading("The server cannot be reached")).isVisible();

        page.context().unrouteAll();
        assertThat(heading("Sign in")).isVisible();
    }
}
