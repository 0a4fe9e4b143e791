package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Api;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import io.vertx.json.schema.Draft;
import io.vertx.json.schema.JsonSchema;
import io.vertx.json.schema.JsonSchemaOptions;
import io.vertx.json.schema.OutputFormat;
import io.vertx.json.schema.OutputUnit;
import io.vertx.json.schema.Validator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Holds every operation of the served document to the same promises, so that a new one cannot be forgotten. */
class ApiContractTest extends WithAdmin {
    private JsonNode document;
    private List<ApiExample> examples;
    private ApiFixture alice;
    private ApiArrangements arrangements;

    @BeforeEach
    void readDocument() {
        document = stranger.get("/openapi.json").ok();
        examples = ApiExample.allOf(document);
        alice = closing(new ApiFixture(cluster, admin, "alice", 42));
        arrangements = new ApiArrangements(cluster, admin, alice);
    }

    @Test
    void strangersCanOnlyLogInRegisterAndResetPasswords() {
        assertThat(examples.stream()
                        .filter(example -> example.access().equals("anyone"))
                        .map(ApiExample::id))
                .containsExactlyInAnyOrder("getSite", "logIn", "register", "forgotPassword", "resetPassword");
    }

    @TestFactory
    Stream<DynamicTest> eachWorksThroughANodeThatIsNotTheHome() {
        return each(examples, example -> {
            assertThat(alice.afresh().isAtHome()).isTrue();
            Api.Answer answer = arrangements.prepare(example).send(callerOf(example));

            assertThat(answer.status()).as(answer.text()).isBetween(200, 204);
            JsonNode stated =
                    ApiExample.follow(document, example.operation().requiredAt("/responses/" + answer.status()));
            String type = answer.header("Content-Type").split(";", -1)[0];
            assertThat(stated.path("content").has(type) || (type.isEmpty() && !stated.has("content")))
                    .as(type)
                    .isTrue();
            if (type.equals("application/json")) {
                assertFits(answer, stated.requiredAt("/content/application~1json/schema"));
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> noneAnswersWithoutTheRightThatItStates() {
        alice.afresh();
        Api loggedOut = Api.login(other.endpoint(), Api.ADMIN, TestNode.ADMIN_PASSWORD);
        loggedOut.post("/logout").ok();
        return each(examples, example -> {
            String body = example.body() == null ? null : example.body().toString();
            assertThat(example.send(admin, Map.of("X-Forwarded-For", "192.0.2.7"), body)
                            .refused(403))
                    .contains("https://127.0.0.1:" + other.endpoint().tlsPort());
            if (!example.access().equals("anyone")) {
                example.send(stranger).refused(401);
                example.send(loggedOut).refused(401);
                example.send(new Api(other.endpoint(), alice.account.token(0))).refused(401);
            }
            if (example.access().equals("admin")) {
                assertThat(example.send(alice.api).refused(403)).contains("admin");
            }
        });
    }

    /** Bob's things have the same ids as Alice's, and where an id is not the user's choice he sends hers. */
    @TestFactory
    Stream<DynamicTest> noneLetsAUserReadOrChangeAnothersData() {
        alice.afresh();
        ApiFixture bob = closing(new ApiFixture(cluster, admin, "bob", 7));
        List<ApiExample> ofUsers = examples.stream()
                .filter(example -> example.access().equals("user"))
                .map(arrangements::prepare)
                .toList();
        List<String> before = allThatAliceReads(ofUsers);
        String[] hers = {"alice", "\"42\"", alice.account.token(0), alice.account.token(1)};
        assertThat(String.join("", before)).contains(hers);
        return each(ofUsers, example -> {
            Api.Answer answer = example.send(bob.afresh().api);

            assertThat(answer.status()).as(answer.text()).isLessThan(500);
            assertThat(answer.text()).doesNotContain(hers);
            if (!example.method().equals("GET")) {
                assertThat(allThatAliceReads(ofUsers)).isEqualTo(before);
            }
            alice.device.expectNothing();
        });
    }

    @TestFactory
    Stream<DynamicTest> noneFailsOnBadInput() {
        return each(
                examples.stream()
                        .filter(example ->
                                example.body() != null || !example.places().isEmpty())
                        .toList(),
                example -> {
                    alice.afresh();
                    Spoiler.spoil(arrangements.prepare(example), callerOf(example), (what, answer) -> {
                        assertThat(answer.status())
                                .as("%s: %s", what, answer.text())
                                .isLessThan(500);
                        if (answer.status() >= 400) {
                            answer.refused(answer.status());
                        }
                    });
                    if (example.body() != null && example.body().has("password")) {
                        // Her password has been guessed at too often.
                        alice.close();
                    }
                });
    }

    private List<String> allThatAliceReads(List<ApiExample> ofUsers) {
        return ofUsers.stream()
                .filter(example -> example.method().equals("GET"))
                .map(example -> example.id() + ": " + example.send(alice.api).text())
                .toList();
    }

    private Api callerOf(ApiExample example) {
        return Map.of("anyone", stranger, "user", alice.api, "admin", admin).get(example.access());
    }

    private void assertFits(Api.Answer answer, JsonNode schema) {
        ObjectNode whole = schema.deepCopy();
        whole.putObject("components").set("schemas", document.at("/components/schemas"));
        var options = new JsonSchemaOptions()
                .setDraft(Draft.DRAFT202012)
                .setBaseUri("app://")
                .setOutputFormat(OutputFormat.Basic);
        OutputUnit result = Validator.create(JsonSchema.of(new JsonObject(whole.toString())), options)
                .validate(Json.decodeValue(answer.text()));
        assertThat(result.getValid())
                .as("%s: %s", answer.text(), result.getErrors())
                .isTrue();
    }

    private static Stream<DynamicTest> each(List<ApiExample> examples, Consumer<ApiExample> check) {
        return examples.stream().map(example -> dynamicTest(example.id(), () -> check.accept(example)));
    }
}
