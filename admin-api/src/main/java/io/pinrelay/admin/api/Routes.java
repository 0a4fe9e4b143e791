package io.pinrelay.admin.api;

import java.util.List;

/** Some operations of the web API, and the parts of the OpenAPI document that describe them. */
public interface Routes {
    /** The names of its files in {@code openapi/}. */
    List<String> parts();

    void register(Operations on);
}
