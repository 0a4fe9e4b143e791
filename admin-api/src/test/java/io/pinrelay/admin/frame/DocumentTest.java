package io.pinrelay.admin.frame;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.admin.api.Operations;
import io.pinrelay.admin.api.Routes;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.openapi.contract.OpenAPIContract;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class DocumentTest {
    /** By another reader than ours, which checks it against the schema of OpenAPI 3.1. */
    @Test
    void allPartsTogetherAreAValidDocument() throws Exception {
        Path folder =
                Path.of(Document.class.getResource("/io/pinrelay/admin/openapi").toURI());
        Document document;
        try (var files = Files.list(folder)) {
            document = new Document(files.map(file -> file.getFileName().toString())
                    .filter(name -> !name.equals("base.yaml"))
                    .toList());
        }
        Vertx vertx = Vertx.vertx();
        try {
            assertThat(OpenAPIContract.from(vertx, new JsonObject(document.json()))
                            .await()
                            .operations())
                    .hasSameSizeAs(document.entries());
        } finally {
            vertx.close().await();
        }
    }

    @Test
    void operationsAndHandlersMustMatch() {
        List<Operation> stated = new Document(List.of("audit.yaml"))
                .entries().stream().map(Operation::new).toList();

        assertThatThrownBy(() -> new Handlers(handling(), stated))
                .hasMessage("operations without a handler: [readAudit]");
        assertThatThrownBy(() -> new Handlers(handling("readAudit", "other"), stated))
                .hasMessage("operations not in the document: [other]");
        assertThatThrownBy(() -> new Handlers(handling("readAudit", "readAudit"), stated))
                .hasMessage("operations with two handlers: [readAudit]");
    }

    private static List<Routes> handling(String... ids) {
        return List.of(new Routes() {
            @Override
            public List<String> parts() {
                return List.of();
            }

            @Override
            public void register(Operations on) {
                List.of(ids).forEach(id -> on.json(id, request -> Future.succeededFuture()));
            }
        });
    }
}
