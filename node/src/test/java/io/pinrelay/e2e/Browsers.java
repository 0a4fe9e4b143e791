package io.pinrelay.e2e;

import com.microsoft.playwright.Browser.NewContextOptions;
import io.pinrelay.e2e.client.Endpoint;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;

/** The windows of one test, in the Chromium that all tests share. They close before the test's other clients. */
final class Browsers implements BeforeEachCallback, AfterTestExecutionCallback {
    private final List<BrowserWindow> windows = new ArrayList<>();
    private BrowserProgram program;

    @Override
    public void beforeEach(ExtensionContext context) {
        program = context.getRoot()
                .getStore(Namespace.GLOBAL)
                .computeIfAbsent(BrowserProgram.class, key -> new BrowserProgram(), BrowserProgram.class);
    }

    @Override
    public void afterTestExecution(ExtensionContext context) {
        Assertions.assertAll(windows.stream().map(window -> window::close));
    }

    /** The test's first window, which opens at this node if there is none yet. */
    BrowserWindow first(Endpoint endpoint) {
        return windows.isEmpty() ? open(endpoint) : windows.get(0);
    }

    /** Another person's window, of 1440 × 900. */
    BrowserWindow open(Endpoint endpoint) {
        return open(endpoint, options -> options);
    }

    /** One of 390 × 844 that takes touches. */
    BrowserWindow phone(Endpoint endpoint) {
        return open(
                endpoint,
                options -> options.setViewportSize(390, 844).setHasTouch(true).setIsMobile(true));
    }

    BrowserWindow open(Endpoint endpoint, UnaryOperator<NewContextOptions> options) {
        var window = new BrowserWindow(program.browser(), endpoint, options);
        windows.add(window);
        return window;
    }
}
