package io.pinrelay.e2e;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.ViewportSize;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageIO;

/**
 * Pictures of a page for a person to judge, if PINRELAY_SHOTS names a folder: NAME-390-light.png and so on, and NAME.png
 * with all four, the wide ones at half their size.
 */
final class BrowserShots {
    private static final ViewportSize PHONE = new ViewportSize(390, 844);
    private static final ViewportSize DESK = new ViewportSize(1440, 900);
    private static final int TALLEST = 1800;
    private static final int GAP = 12;

    private BrowserShots() {}

    static void take(BrowserWindow window, String name) {
        String folder = System.getenv("PINRELAY_SHOTS");
        if (folder == null) {
            return;
        }
        Page page = window.page();
        ViewportSize before = page.viewportSize();
        try {
            List<BufferedImage> shots = new ArrayList<>();
            for (ViewportSize size : List.of(PHONE, DESK)) {
                for (ColorScheme scheme : List.of(ColorScheme.LIGHT, ColorScheme.DARK)) {
                    String file = "%s-%d-%s.png"
                            .formatted(name, size.width, scheme.name().toLowerCase(Locale.ROOT));
                    shots.add(take(window, size, scheme, Path.of(folder, file)));
                }
            }
            ImageIO.write(sheet(shots), "png", Path.of(folder, name + ".png").toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.LIGHT));
        page.setViewportSize(before.width, before.height);
        window.settle();
    }

    /** The window grows to the page's height, which leaves the bottom bar at the bottom. */
    private static BufferedImage take(BrowserWindow window, ViewportSize size, ColorScheme scheme, Path file)
            throws IOException {
        Page page = window.page();
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
        page.setViewportSize(size.width, size.height);
        window.settle();
        int height = (int)
                page.evaluate("document.querySelector('dialog[open]') ? 0 : document.documentElement.scrollHeight");
        page.setViewportSize(size.width, Math.clamp(height, size.height, TALLEST));
        window.settle();
        page.screenshot(new Page.ScreenshotOptions().setPath(file));
        return ImageIO.read(file.toFile());
    }

    private static BufferedImage sheet(List<BufferedImage> shots) {
        int left = 2 * (PHONE.width + GAP);
        int half = shots.get(2).getHeight() / 2;
        int height = Math.max(shots.get(0).getHeight(), 2 * half + GAP);
        var sheet = new BufferedImage(left + DESK.width / 2, height, BufferedImage.TYPE_INT_RGB);
        Graphics2D pen = sheet.createGraphics();
        pen.setColor(Color.GRAY);
        pen.fillRect(0, 0, sheet.getWidth(), height);
        for (int i = 0; i < 2; i++) {
            pen.drawImage(shots.get(i), i * (PHONE.width + GAP), 0, null);
            Image wide = shots.get(2 + i).getScaledInstance(DESK.width / 2, half, Image.SCALE_AREA_AVERAGING);
            pen.drawImage(wide, left, i * (half + GAP), null);
        }
        return sheet;
    }
}
