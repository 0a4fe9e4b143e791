package io.pinrelay.admin.frame;

import static io.vertx.openapi.contract.OpenAPIVersion.V3_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.admin.api.Operations;
import io.pinrelay.admin.api.Routes;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.json.schema.OutputUnit;
import io.vertx.json.schema.SchemaRepository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class DocumentTest {
    /** By the official schema of OpenAPI 3.1, which a node has no need to load. */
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
            SchemaRepository schemas = V3_1.getRepository(vertx, "app://").await();
            OutputUnit result = V3_1.validateContract(vertx, schemas, new JsonObject(document.json()))
                    .await();
            assertThat(result.getValid()).as("%s", result.getErrors()).isTrue();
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
