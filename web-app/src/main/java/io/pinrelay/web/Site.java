package io.pinrelay.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Everything that is served, by its exact path. No path is ever taken apart, so none can lead anywhere else.
 *
 * <p>The files lie in a folder that is named by the hash of them all. A browser keeps them for good, and a page of one
 * release gets no file from a node of another: it gets 404, and reloads.
 *
 * @param policy the content security policy
 */
record Site(Map<String, Asset> assets, String policy) {
    static final String PAGE = "/";
    static final String FILES = "/app/";

    /** What a phone keeps on its home screen is asked for at one address in every release. */
    private static final String LASTING = "install/";

    private static final String TEMPLATE = "index.html";
    private static final Pattern INLINE_SCRIPT = Pattern.compile("<script[^>]*>([^<]+)</script>");
    private static final String POLICY = "default-src 'none'; script-src 'self' %s; style-src 'self';"
            + " img-src 'self' data: blob:; connect-src 'self'; manifest-src 'self'; worker-src 'self'; base-uri 'none';"
            + " form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types lit-html offline";

    /** Blocks. */
    static Site of(Map<String, byte[]> own) throws IOException {
        Modules modules = new Modules(own);
        String folder = FILES + release(modules.files()) + "/";
        Map<String, Asset> assets = new HashMap<>();
        for (Map.Entry<String, byte[]> file : modules.files().entrySet()) {
            String name = file.getKey();
            boolean lasting = name.startsWith(LASTING);
            if (!name.equals(TEMPLATE)) {
                assets.put((lasting ? FILES : folder) + name, Asset.of(name, file.getValue(), !lasting));
            }
        }

        JsonObject names = new JsonObject();
        Modules.NAMES.forEach((name, path) -> names.put(name, folder + path));
        String importMap = JsonObject.of("imports", names).encode();
        String preloads = modules.neededBy("main.js").stream()
                .map(module -> "<link rel=\"modulepreload\" href=\"" + folder + module + "\" />")
                .collect(joining("\n    "));
        String page = new String(requireNonNull(own.get(TEMPLATE)), UTF_8)
                .replace("{{files}}", folder)
                .replace("{{imports}}", importMap)
                .replace("{{preloads}}", preloads);
        assets.put(PAGE, Asset.of(TEMPLATE, page.getBytes(UTF_8), false));
        return new Site(assets, POLICY.formatted(hashesOfScripts(page)));
    }

    Optional<Asset> find(String path) {
        return Optional.ofNullable(assets.get(path));
    }

    private static String hashesOfScripts(String page) {
        return INLINE_SCRIPT
                .matcher(page)
                .results()
                .map(script -> "'sha256-"
                        + Hash.of(script.group(1).replace("\r\n", "\n")).base64() + "'")
                .collect(joining(" "));
    }

    private static String release(Map<String, byte[]> files) {
        String listing = files.entrySet().stream()
                .map(file -> file.getKey() + " " + new Hash(file.getValue()).base64())
                .collect(joining("\n"));
        return Hash.of(listing).brief();
    }
}
