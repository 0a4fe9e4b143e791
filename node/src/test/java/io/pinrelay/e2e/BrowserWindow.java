package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ReducedMotion;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.e2e.client.Json;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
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
        page.navigate(site + "/#" + path);
        return page;
    }

    /** Lets errors pass in which this is found, such as "status of 409" for a request that is meant to be refused. */
    public void allowErrors(String regex) {
        expected.add(Pattern.compile(regex));
    }

    /** Asserts that axe-core finds no serious or critical fault in what is shown now. */
    public void checkAccessibility() {
        var violations = new AxeBuilder(page)
                .setLegacyMode(true).analyze().getViolations().stream()
                        .filter(rule -> Set.of("serious", "critical").contains(rule.getImpact()))
                        .flatMap(rule -> rule.getNodes().stream()
                                .map(node -> rule.getId() + ": " + node.getHtml() + "\n" + node.getFailureSummary()));
        assertThat(violations).as("what axe-core finds at " + page.url()).isEmpty();
    }

    public void shoot(String name) {
        BrowserShots.take(page, name);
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
