package io.pinrelay.node;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** Which module may use which. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/io/pinrelay/testkit/"))
            .importPackages("io.pinrelay");

    @Test
    void servicesMeetOnlyThroughCore() {
        var modules = layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture();
        for (String module :
                new String[] {"protocol", "core", "session", "routing", "telemetry", "job", "admin", "web", "node"}) {
            modules = modules.layer(module).definedBy("io.pinrelay." + module + "..");
        }
        for (String service : new String[] {"session", "routing", "telemetry", "job", "admin", "web"}) {
            modules = modules.whereLayer(service).mayOnlyAccessLayers("core", "protocol");
        }
        modules.whereLayer("core").mayOnlyAccessLayers("protocol").check(PRODUCT);
    }

    @Test
    void theProtocolKnowsOnlyNetty() {
        classes()
                .that()
                .resideInAPackage("io.pinrelay.protocol..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("io.pinrelay.protocol..", "io.netty..", "java..", "org.jspecify..")
                .check(PRODUCT);
    }
}
