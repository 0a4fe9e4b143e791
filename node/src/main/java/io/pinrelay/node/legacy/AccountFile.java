package io.pinrelay.node.legacy;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.pinrelay.session.imports.LegacyAccount;
import io.pinrelay.session.user.UserName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads one account's file. */
final class AccountFile {
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    /** Wider than an address: the legacy server also has accounts under other names, and their boards must work. */
    private static final Pattern NAME = Pattern.compile("\\P{Cc}{1,254}");

    private AccountFile() {}

    static LegacyAccount read(Path file) throws Unreadable {
        JsonNode json = parse(Unreadable.bytesOf(file));
        if (!json.isObject()
                || (json.hasNonNull("profile") && !json.path("profile").isObject())) {
            throw new Unreadable("it is JSON, but no account");
        }
        String email = text(json, "email");
        UserName name = new UserName(email.isEmpty() ? text(json, "name") : email, text(json, "appName"));
        if (!NAME.matcher(name.email()).matches()
                || !NAME.matcher(name.appName()).matches()) {
            throw new Unreadable("it names no e-mail address");
        }
        return new LegacyAccount(
                name, text(json, "pass"), json.path("isSuperAdmin").asBoolean(), savedAt(json), json.path("profile"));
    }

    private static JsonNode parse(byte[] bytes) throws Unreadable {
        try {
            JsonNode json = JSON.readTree(bytes);
            if (json.isMissingNode()) {
                throw new Unreadable("it is empty", true);
            }
            return json;
        } catch (IOException e) {
            if (couldGoOn(bytes)) {
                throw new Unreadable("it is cut short", true);
            }
            JsonLocation at = e instanceof JsonProcessingException broken ? broken.getLocation() : null;
            throw new Unreadable("it is not JSON in UTF-8"
                    + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr()));
        }
    }

    /** Whether more bytes could make one JSON value of these. */
    private static boolean couldGoOn(byte[] bytes) {
        try (JsonParser parser = JSON.getFactory().createNonBlockingByteArrayParser()) {
            ((ByteArrayFeeder) parser.getNonBlockingInputFeeder()).feedInput(bytes, 0, bytes.length);
            while (parser.nextToken() != JsonToken.NOT_AVAILABLE) {
                if (parser.getParsingContext().inRoot()) {
                    return false;
                }
            }
            return true;
        } catch (IOException broken) {
            return false;
        }
    }

    private static long savedAt(JsonNode account) {
        Stream<JsonNode> dashboards = account.path("profile").path("dashBoards").valueStream();
        return Stream.concat(Stream.of(account.path("lastModifiedTs")), dashboards.map(each -> each.path("updatedAt")))
                .mapToLong(JsonNode::asLong)
                .max()
                .orElseThrow();
    }

    private static String text(JsonNode json, String field) {
        return json.path(field).asText("").strip();
    }
}
