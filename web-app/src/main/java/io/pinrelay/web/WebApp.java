package io.pinrelay.web;

/** Serves the app's files. */
public final class WebApp {
    private WebApp() {}
}
