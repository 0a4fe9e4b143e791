package io.pinrelay.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Json;
import io.pinrelay.node.legacy.LegacyServer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Editing a dashboard. It starts with two displays side by side, and a third below them. */
class AppEditorTest extends OnBrowser {
    private Account account;
    private Api api;

    @BeforeEach
    void makeDashboard() {
        account = account(
                onPin("DIGIT4_DISPLAY", 1, "V1", "label: 'Soil', width: 4, note: 'kept'"),
                onPin("DIGIT4_DISPLAY", 2, "V2", "label: 'Air', x: 4, width: 4"),
                onPin("DIGIT4_DISPLAY", 3, "V3", "label: 'Water', y: 1, width: 4"));
        api = Api.login(endpoint, account);
    }

    @Test
    void byMouse() {
        Grid grid = edit(open(api, "/dashboards/1"));

        drag(grid.cell(3), grid.cell(2));
        assertStored(grid, "0,0 4x1", "4,1 4x1", "4,0 4x1");
        grid.cell(1).click();
        settle();
        BoundingBox corner = grid.cell(1).locator(".corner").boundingBox();
        drag(grid.cell(1).locator(".corner"), corner.x + corner.width / 2, corner.y + corner.height / 2 + 90);
        assertStored(grid, "0,0 4x2", "4,1 4x1", "4,0 4x1");
        assertThat(widgets().get(0).get("note").asText()).isEqualTo("kept");
        checkAccessibility();
        shoot("editor");

        button("Gauge").click();
        field("Pin").selectOption("V4");
        field("Label").fill("Wind");
        page().keyboard().press("Enter");
        assertThat(grid.cell(4)).containsText("Wind");
        assertThat(widgets().get(3).get("y").asInt()).isEqualTo(2);

        button("Delete").click();
        button("Cancel").click();
        assertThat(widgets()).hasSize(4);
        button("Delete").click();
        button("Delete").click();
        assertThat(grid.cell(4)).hasCount(0);
        assertThat(widgets()).hasSize(3);
    }

    @Test
    void byTouchOnceATapHasChosenTheWidget() {
        var fingers = new Fingers(browsers.phone(endpoint));
        Grid grid = edit(open(api, "/dashboards/1"));

        fingers.swipe(grid.cell(3), 180, 0);
        assertStored(grid, "0,0 4x1", "4,0 4x1", "0,1 4x1");
        grid.cell(3).tap();
        assertThat(grid.cell(3)).containsClass("chosen");
        fingers.swipe(grid.cell(3), 90, 0);
        assertStored(grid, "0,0 4x1", "4,0 4x1", "2,1 4x1");
        fingers.swipe(grid.cell(3).locator(".corner"), 90, 76);
        assertStored(grid, "0,0 4x1", "4,0 4x1", "2,1 6x2");

        button("Add a widget").tap();
        assertThat(button("Gauge")).isVisible();
        checkAccessibility();
        shoot("editor-kinds");
    }

    @Test
    void byKeyboardWithAnnouncements() {
        Grid grid = edit(open(api, "/dashboards/1"));
        Locator spoken = page().locator("grid-editor [aria-live]");
        button("Soil, column 1, row 1, 4 wide, 1 high").focus();

        page().keyboard().press("ArrowUp");
        assertThat(spoken).hasText("Soil can go no further.");
        page().keyboard().press("ArrowDown");
        assertStored(grid, "0,1 4x1", "4,0 4x1", "0,0 4x1");
        List.of("Shift+ArrowRight", "Shift+ArrowRight", "ArrowRight").forEach(page().keyboard()::press);
        assertThat(spoken).hasText("Soil: column 2, row 2, 6 wide, 1 high.");
        assertStored(grid, "1,1 6x1", "4,0 4x1", "0,0 4x1");

        page().keyboard().press("Enter");
        assertThat(field("Label")).hasValue("Soil");
    }

    @Test
    void tabsComeAndGoAndNoWidgetIsLost() {
        Grid grid = edit(open(api, "/dashboards/1"));
        button("Add a tab").click();
        field("Name").fill("Pond");
        button("Add").click();
        assertThat(button("Pond")).hasAttribute("aria-pressed", "true");

        button("Main").click();
        grid.cell(3).click();
        button("Move to a tab").click();
        button("Pond").click();
        assertThat(grid.cell(3)).hasCount(0);
        button("Edit the tabs").click();
        button("Remove this tab").click();
        button("Remove").click();

        assertThat(button("Add a tab")).isVisible();
        assertThat(page().locator(".cell")).hasCount(3);
        assertStored(grid, "4,0 4x1", "0,1 4x1", "0,0 4x1");
    }

    @Test
    void twoTabsSeeEachOtherAndUndoNothing() {
        Grid grid = edit(open(api, "/dashboards/1"));
        Grid second = edit(browsers.open(endpoint).signedIn(api).open("/dashboards/1"));

        grid.cell(1).dblclick();
        field("Label").fill("Earth");
        second.cell(1).locator(".handle").press("Shift+ArrowDown");
        second.awaitSaved();
        page().keyboard().press("Enter");
        assertThat(second.cell(1)).containsText("Earth");
        assertStored(grid, "0,0 4x2", "4,0 4x1", "0,2 4x1");

        grid.cell(2).dblclick();
        field("Label").fill("Mine");
        rename(1, "Theirs");
        page().keyboard().press("Enter");
        assertThat(page().locator("dialog")).containsText("changed elsewhere");
        assertThat(field("Label")).hasValue("Mine");
        assertThat(second.cell(2)).containsText("Theirs");
        assertThat(widgets().get(1).get("label").asText()).isEqualTo("Theirs");
    }

    @Test
    void anEditThatSlipsInBeforeTheSaveStands() {
        allowErrors("status of 412");
        Grid grid = edit(open(api, "/dashboards/1"));
        var slipped = new AtomicBoolean();
        page().route("**/api/v1/dashboards/1", route -> {
            if (route.request().method().equals("PUT") && !slipped.getAndSet(true)) {
                rename(1, "Theirs");
            }
            route.resume();
        });

        grid.cell(3).locator(".handle").press("ArrowRight");

        assertStored(grid, "0,0 4x1", "4,0 4x1", "1,1 4x1");
        assertThat(widgets().get(1).get("label").asText()).isEqualTo("Theirs");
    }

    @Test
    void aPropertyThatSlipsInStandsButCannotBarTheSaveForEver() {
        allowErrors("status of 412");
        Device device = account.device(0);
        Grid grid = edit(open(api, "/dashboards/1"));
        var slips = new AtomicInteger(1);
        page().route("**/api/v1/dashboards/1", route -> {
            if (route.request().method().equals("PUT") && slips.get() > 0) {
                device.ok(19, "2·label·Set " + slips.getAndDecrement());
            }
            route.resume();
        });

        grid.cell(3).locator(".handle").press("ArrowRight");
        assertStored(grid, "0,0 4x1", "4,0 4x1", "1,1 4x1");
        assertThat(widgets().get(1).get("label").asText()).isEqualTo("Set 1");

        slips.set(100);
        grid.cell(3).locator(".handle").press("ArrowRight");
        assertStored(grid, "0,0 4x1", "4,0 4x1", "2,1 4x1");
    }

    @Test
    void movingOneWidgetOfALegacyDashboardChangesNothingElse() throws IOException {
        String user = Files.readString(LegacyServer.SAMPLE.resolve("alice@example.com.Blynk.user"));
        ObjectNode legacy = (ObjectNode) Json.parse(user).at("/profile/dashBoards/0");
        JsonNode before = api.post("/dashboards", legacy.put("id", 2).put("isActive", false))
                .ok();
        JsonNode rules = api.get("/dashboards/2/rules").ok();
        var grid = new Grid(open(api, "/dashboards/2"));
        assertThat(grid.cell(24)).isVisible();
        shoot("legacy");

        edit(page()).cell(1).locator(".handle").press("Shift+ArrowRight");
        grid.awaitSaved();

        JsonNode after = api.get("/dashboards/2").ok();
        ((ObjectNode) before.at("/widgets/0")).put("width", 3);
        for (JsonNode dashboard : List.of(before, after)) {
            // Empty rows are closed.
            dashboard.get("widgets").forEach(widget -> ((ObjectNode) widget).remove("y"));
            ((ObjectNode) dashboard).remove("updatedAt");
        }
        assertThat(after).isEqualTo(before);
        assertThat(api.get("/dashboards/2/rules").ok()).isEqualTo(rules);
    }

    private static Grid edit(Page page) {
        page.getByLabel("Edit").click();
        var grid = new Grid(page);
        grid.awaitSaved();
        return grid;
    }

    private JsonNode widgets() {
        return api.get("/dashboards/1/widgets").ok();
    }

    private void rename(int index, String label) {
        ObjectNode widget = (ObjectNode) widgets().get(index);
        api.put("/dashboards/1/widgets/" + widget.get("id"), widget.put("label", label))
                .ok();
    }

    private void assertStored(Grid grid, String... boxes) {
        grid.awaitSaved();
        assertThat(widgets()
                        .valueStream()
                        .map(w -> "%s,%s %sx%s".formatted(w.get("x"), w.get("y"), w.get("width"), w.get("height"))))
                .containsExactly(boxes);
    }

    private void drag(Locator from, Locator to) {
        settle();
        BoundingBox box = to.boundingBox();
        drag(from, box.x + box.width / 2, box.y + box.height / 2);
    }

    private void drag(Locator from, double x, double y) {
        from.hover();
        page().mouse().down();
        page().mouse().move(x, y);
        page().mouse().up();
    }
}
