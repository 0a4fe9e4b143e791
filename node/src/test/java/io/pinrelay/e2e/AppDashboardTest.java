package io.pinrelay.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.e2e.client.Json;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** The list of dashboards, and one that is open. */
class AppDashboardTest extends OnBrowser {
    private static final String RECORD = """
            window.heard = [];
            board.watch(%d, '%s', (fields, { replay }) => heard.push((replay ? 'stored ' : '') + fields.join('·')));""";

    @Test
    void aDashboardIsMadeRenamedStoppedAndDeleted() {
        Page page = open(emptyAccount(), "/");
        assertThat(heading("No dashboards yet")).isVisible();
        shoot("list-empty");
        button("New dashboard").click();
        field("Name").fill("<b>Shed</b>");
        follow(button("Create"));
        assertThat(heading("<b>Shed</b>")).isVisible();
        shoot("dashboard-empty");

        choose("Rename");
        field("Name").fill("Garden");
        button("Save").click();
        assertThat(heading("Garden")).isVisible();
        choose("Stop");
        button("Stop").click();
        assertThat(new Grid(page).state()).hasText("Stopped");
        checkAccessibility();

        follow(link("Back"));
        assertThat(page.locator(".dashboard-card")).containsText("Stopped");
        checkAccessibility();
        follow(page.locator(".dashboard-card"));
        button("Start").click();
        assertThat(new Grid(page).state()).hasText("No devices");

        choose("Delete");
        follow(button("Delete"));
        assertThat(heading("No dashboards yet")).isVisible();
        open("/dashboards/1");
        assertThat(heading("There is no such dashboard")).isVisible();
    }

    @Test
    void itIsEightColumnsOnAPhoneAndPanelsOnADesk() {
        Account account = account(
                "name: 'Greenhouse'",
                widget("TABS", 20, "width: 8, tabs: [{id: 0, label: 'Climate'}, {id: 1, label: 'Service'}]"),
                onPin(
                        "GAUGE",
                        1,
                        "V1",
                        "label: 'Temperature', y: 1, width: 4, height: 3, max: 50, valueFormatting: '/pin/ °C'"),
                onPin(
                        "LABELED_VALUE_DISPLAY",
                        2,
                        "V2",
                        "label: 'Humidity', x: 4, y: 1, width: 4, valueFormatting: '/pin/ %'"),
                onPin("BUTTON", 3, "V3", "label: 'Fan', x: 4, y: 2, height: 2, max: 1"),
                onPin("LED", 4, "V4", "label: 'Alarm', x: 6, y: 2, height: 2, deviceId: 1"),
                onPin("SLIDER", 5, "V5", "label: 'Lamp', y: 4, width: 8, max: 100"),
                onPin("LEVEL_DISPLAY", 6, "V6", "label: 'Tank', y: 5, width: 8, max: 100"),
                onPin("TERMINAL", 7, "V7", "label: 'Log', y: 6, width: 8, height: 3, terminalInputOn: true"),
                onPin("DIGIT4_DISPLAY", 8, "V8", "label: 'Uptime', y: 1, tabId: 1"),
                widget("EVENTOR", 9, ""),
                widget("NOTIFICATION", 10, ""));
        account.device(0).write("vw·1·23.5", "vw·2·61", "vw·3·1", "vw·5·40", "vw·6·72", "vw·7·Vents open", "vw·8·1234");
        var grid = new Grid(open(account, "/dashboards/1"));

        assertThat(grid.cell(1)).containsText("23.5");
        assertThat(grid.state()).hasText("Dev1 is offline");
        assertThat(page().locator(".cell:has(.offline-mark)")).hasAttribute("data-widget", "4");
        assertThat(link("Notifications").last()).hasAttribute("href", "/#/rules");
        settle();
        assertThat(grid.cell(7).boundingBox().x).isGreaterThan(grid.cell(4).boundingBox().x);
        checkAccessibility();
        shoot("dashboard");
        page().setViewportSize(390, 844);
        page().waitForCondition(
                        () -> grid.cell(7).boundingBox().x == grid.cell(1).boundingBox().x);
        settle();
        assertThat(grid.cell(7).boundingBox().width).isEqualTo(390 - 2 * 16);

        button("Service").click();
        page().reload();
        assertThat(page().locator(".cell")).containsText("1234");
        follow(link("Back"));
        assertThat(page().locator(".dashboard-card")).containsText("1 of 2 online");
        shoot("list");
    }

    @Test
    void itIsLiveWhileItsDevicesAreAndSaysOnceThatAllAreOffline() {
        Account account =
                account(onPin("DIGIT4_DISPLAY", 1, "V1"), onPin("DIGIT4_DISPLAY", 2, "V1", "x: 2, deviceId: 1"));
        Device first = account.device(0);
        Device second = account.device(1);
        Grid grid = live(account);
        assertThat(grid.state()).hasText("Live");

        first.hangUp();
        assertThat(page().locator(".cell:has(.offline-mark)")).hasAttribute("data-widget", "1");
        second.hangUp();
        assertThat(grid.state()).hasText("All devices are offline");
        assertThat(page().locator(".offline-mark")).hasCount(0);
    }

    @Test
    void aWidgetThatIsTooSmallToUseOpens() {
        Account account = account(onPin("TERMINAL", 1, "V1", "label: 'Log', width: 2, height: 1"));
        account.device(0).write("vw·1·Booting");
        open(account, "/dashboards/1");

        button("Open Log").click();
        assertThat(page().locator("dialog")).containsText("Booting");
    }

    @Test
    void manyDashboardsAndDevicesAreListed() {
        Api api = Api.login(endpoint, account());
        List<String> names = List.of(
                "Garage", "Pond", "Attic", "Hives", "Boiler", "The weather station on the roof of the old barn");
        for (String name : names) {
            api.post(
                            "/dashboards",
                            "name: '%s', isActive: true, devices: [{id: 0, name: '%<s'}, {id: 1}]".formatted(name))
                    .ok();
        }
        open(api, "/");
        assertThat(page().locator(".dashboard-card")).hasCount(1 + names.size());
        shoot("list-many");

        follow(link("Devices"));
        assertThat(page().locator("main li")).hasCount(2 + 2 * names.size());
        shoot("devices-many");
    }

    @Test
    void aFloodOfWritesIsThinnedAndEndsInTheLast() {
        Account account = account(onPin("SLIDER", 1, "V1", "max: 1000"), onPin("TERMINAL", 2, "V2"));
        Device device = account.device(0);
        Grid grid = live(account);

        Object delivered = grid.withBoard("""
                const writes = Array.from({ length: 1000 }, (_, i) => board.write(0, 'V1', [i + 1]));
                const lines = ['a', 'b', 'c'].map((line) => board.write(0, 'V2', [line]));
                return (await Promise.all([...writes, ...lines])).every(Boolean);""");

        assertThat(delivered).isEqualTo(true);
        assertThat(device.drain().stream().map(Frame::text))
                .hasSizeLessThan(100)
                .endsWith("vw·1·1000", "vw·2·a", "vw·2·b", "vw·2·c");
        device.hangUp();
        assertThat(grid.withBoard("return board.write(0, 'V1', [5])")).isEqualTo(false);
        assertThat(grid.toasts()).containsText("Not delivered: Dev0 is offline.");
    }

    @Test
    void aDeadSocketIsNoticedAndWhatWasWrittenMeanwhileIsNeverSent() {
        Account account = account(onPin("DIGIT4_DISPLAY", 1, "V1"), onPin("TERMINAL", 2, "V2"));
        Device device = account.device(0);
        device.write("vw·1·10", "vw·2·first");
        var dead = new AtomicBoolean();
        page().routeWebSocket("**/dashws", near -> {
            var far = near.connectToServer();
            near.onMessage(frame -> unless(dead, () -> far.send(frame.binary())));
            far.onMessage(frame -> unless(dead, () -> near.send(frame.binary())));
        });
        page().clock().install();
        Grid grid = live(account);
        grid.withBoard(RECORD.formatted(0, "V2"));

        dead.set(true);
        device.write("vw·1·20");
        page().waitForCondition(() -> {
            page().clock().fastForward(5000);
            return grid.state().textContent().equals("Not connected");
        });
        assertThat(text("These values may be old")).isVisible();
        page().setViewportSize(390, 844);
        assertThat(grid.withBoard("return board.write(0, 'V3', [1])")).isEqualTo(false);
        assertThat(grid.toasts()).containsText("Not sent");
        var title = page().locator(".page-header").boundingBox();
        var toast = grid.toasts().boundingBox();
        assertThat(toast.y).isGreaterThan(title.y + title.height);
        assertThat(toast.y + toast.height)
                .isLessThan(page().locator(".stale-notice").boundingBox().y);
        shoot("dashboard-stale");

        dead.set(false);
        page().clock().fastForward(10_000);
        assertThat(grid.cell(1)).containsText("20");
        assertThat(grid.state()).hasText("Dev1 is offline");
        device.expectNothing();
        awaitHeard("stored clr", "stored first");
    }

    @Test
    void watchersFollowSelectorsTagsAndProperties() {
        Account account = account(
                widget("DEVICE_SELECTOR", 200_000, "deviceIds: [0, 1], value: 0"),
                onPin("DIGIT4_DISPLAY", 1, "V1", "deviceId: 200000"));
        account.app().ask(46, "1·" + Json.object("id: 100000, name: 'Both', deviceIds: [0, 1]"));
        Device first = account.device(0);
        Device second = account.device(1);
        first.write("vw·1·11");
        second.write("vw·1·22");
        Grid grid = live(account);

        grid.withBoard(RECORD.formatted(200_000, "V1") + "await board.select(200000, 1)");
        first.write("vw·1·12");
        second.write("vw·1·23");
        awaitHeard("stored 11", "stored 22", "23");
        second.send(19, 5, "1·label·<i>Second</i>");
        assertThat(grid.cell(1)).containsText("<i>Second</i>");

        grid.withBoard(RECORD.formatted(100_000, "V2") + "await board.write(100000, 'V2', ['on', 'now'])");
        assertThat(first.receive().text()).isEqualTo("vw·2·on·now");
        first.write("vw·2·off");
        awaitHeard("on·now", "off");
    }

    private Grid live(Account account) {
        var grid = new Grid(open(account, "/dashboards/1"));
        assertThat(grid.state()).isVisible();
        return grid;
    }

    private void awaitHeard(String... writes) {
        page().waitForFunction("count => heard.length >= count", writes.length);
        assertThat(page().evaluate("heard")).isEqualTo(List.of(writes));
    }

    private void choose(String action) {
        button("More").click();
        button(action).click();
    }

    private static void unless(AtomicBoolean dead, Runnable pass) {
        if (!dead.get()) {
            pass.run();
        }
    }
}
