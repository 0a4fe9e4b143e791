package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ReducedMotion;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.e2e.client.Json;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * One person's browser, with storage of its own. Closing it fails the test if any of its pages has logged an error,
 * broken the content security policy or asked another host for anything.
 */
public final class BrowserWindow implements AutoCloseable {
    private static final String SIGN_IN_ONCE = """
            ((login) => {
              if (location.protocol !== "http:" || localStorage[login.token]) return;
              localStorage[login.token] = "stored";
              localStorage["pinrelay.login"] = JSON.stringify(login);
            })(%s)""";

    private static final String AT_REST = "() => !document.querySelector('.spinner, [aria-busy=true]')";
    /** A new size is noticed in one frame, acted on in the next, and known to the compositor after a third. */
    private static final String DRAWN =
            "async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame) }";
    /** Of all the rules, only those about colours can tell the themes apart. */
    private static final String AXE_IN_BOTH_THEMES = """
            async () => {
              const root = document.documentElement.dataset;
              const faults = async (options) =>
                (await axe.run({ resultTypes: ["violations"], iframes: false, ...options })).violations
                  .filter(({ impact }) => impact === "serious" || impact === "critical")
                  .flatMap(({ id, nodes }) => nodes.map((node) => `${id} in ${root.theme}: ${node.html} ${node.failureSummary}`));
              const swapThemes = () => (root.theme = root.theme === "dark" ? "light" : "dark");
              const found = await faults({});
              swapThemes();
              found.push(...(await faults({ runOnly: ["color-contrast", "link-in-text-block"] })));
              swapThemes();
              return found;
            }""";

    private final BrowserContext context;
    private final Page page;
    private final String site;
    private final List<String> faults = new ArrayList<>();
    private final List<Pattern> expected = new ArrayList<>();

    public BrowserWindow(Browser browser, Endpoint endpoint, UnaryOperator<Browser.NewContextOptions> options) {
        site = "http://" + endpoint.host() + ":" + endpoint.plainPort();
        context = browser.newContext(options.apply(new Browser.NewContextOptions()
                .setBaseURL(site)
                .setViewportSize(1440, 900)
                .setLocale("en-GB")
                .setTimezoneId("UTC")
                .setReducedMotion(ReducedMotion.REDUCE)
                .setPermissions(List.of("clipboard-read", "clipboard-write"))));
        context.setDefaultTimeout(2 * Endpoint.PATIENCE_MILLIS);
        context.onWebError(error -> faults.add(error.error()));
        // Chromium reports what the policy has blocked as such an error.
        context.onConsoleMessage(message -> {
            if (message.type().equals("error")) {
                faults.add(message.text() + " at " + message.location());
            }
        });
        context.onRequest(request -> {
            String url = request.url();
            if (url.startsWith("http") && !url.startsWith(site + "/")) {
                faults.add("a request to " + URI.create(url).getAuthority());
            }
        });
        page = context.newPage();
    }

    public Page page() {
        return page;
    }

    /** Stores this login as the sign-in form would, when the next page opens. */
    public BrowserWindow signedIn(Api api) {
        JsonNode me = api.get("/me").ok();
        JsonNode login = Json.object("")
                .put("token", api.token())
                .put("renewed", System.currentTimeMillis())
                .put("email", me.get("email").asText())
                .put("admin", me.get("admin").asBoolean());
        context.addInitScript(SIGN_IN_ONCE.formatted(login));
        page.navigate("about:blank");
        return this;
    }

    /** Goes to a path of the app, such as /devices. */
    public Page open(String path) {
        String url = site + "/#" + path;
        if (page.url().startsWith(site + "/") && !page.url().equals(url)) {
            leaveBy(() -> page.navigate(url));
        } else {
            page.navigate(url);
        }
        return page;
    }

    /**
     * Does what leads to another page of the app, and waits until that has taken this one's place. Until then a locator
     * would still find what is on this one, and fail at once if it found two.
     */
    public void leaveBy(Runnable action) {
        ElementHandle shown = page.waitForSelector("main > :last-child:not(.spinner)");
        action.run();
        page.waitForFunction("shown => !shown.isConnected", shown);
    }

    /** Waits until nothing is loading or saving, and all is drawn. Call it before any look that Playwright does not repeat. */
    public void settle() {
        page.waitForFunction(AT_REST);
        page.evaluate(DRAWN);
    }

    /** Lets errors pass in which this is found, such as "status of 409" for a request that is meant to be refused. */
    public void allowErrors(String regex) {
        expected.add(Pattern.compile(regex));
    }

    /** Asserts that axe-core finds no serious or critical fault in what is shown now, in either theme. */
    public void checkAccessibility() {
        settle();
        if (page.evaluate("'axe' in window").equals(false)) {
            page.evaluate(AxeBuilder.getAxeScript());
        }
        assertThat((List<?>) page.evaluate(AXE_IN_BOTH_THEMES))
                .as("what axe-core finds at " + page.url())
                .isEmpty();
    }

    public void shoot(String name) {
        BrowserShots.take(this, name);
    }

    @Override
    public void close() {
        // The browser's reports come in only while we wait for it.
        context.cookies();
        List<String> unexpected = faults.stream()
                .filter(fault -> expected.stream()
                        .noneMatch(known -> known.matcher(fault).find()))
                .toList();
        context.close();
        assertThat(unexpected).as("errors in the browser").isEmpty();
    }
}
