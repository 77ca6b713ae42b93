package dev.splitter;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.splitter");

    @Test
    void importsPointOneWay() {
        LayeredArchitecture layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String name : List.of(
                "codegen",
                "value",
                "format",
                "condition",
                "rules",
                "routing",
                "analysis",
                "kafka",
                "table",
                "control",
                "delivery",
                "replay",
                "job",
                "local",
                "console",
                "cli")) {
            layers = layers.layer(name).definedBy("dev.splitter." + name + "..");
        }
        layers.whereLayer("codegen")
                .mayNotAccessAnyLayer()
                .whereLayer("value")
                .mayNotAccessAnyLayer()
                .whereLayer("format")
                .mayOnlyAccessLayers("codegen", "value")
                .whereLayer("condition")
                .mayNotAccessAnyLayer()
                .whereLayer("rules")
                .mayOnlyAccessLayers("condition")
                .whereLayer("routing")
                .mayOnlyAccessLayers("codegen", "value", "format", "condition", "rules")
                .whereLayer("analysis")
                .mayOnlyAccessLayers("value", "format", "condition", "rules", "routing")
                .whereLayer("kafka")
                .mayOnlyAccessLayers("format", "rules", "routing")
                .whereLayer("table")
                .mayOnlyAccessLayers("rules", "kafka")
                .whereLayer("control")
                .mayOnlyAccessLayers("table", "format", "rules", "routing", "kafka")
                .whereLayer("delivery")
                .mayOnlyAccessLayers("value", "format", "rules", "routing", "kafka")
                .whereLayer("replay")
                .mayOnlyAccessLayers("value", "format", "rules", "routing", "kafka", "control", "delivery")
                .whereLayer("job")
                .mayOnlyAccessLayers("table", "format", "rules", "routing", "kafka", "control", "delivery")
                .whereLayer("local")
                .mayOnlyAccessLayers("format", "rules", "routing", "kafka", "control", "job")
                .whereLayer("console")
                .mayOnlyAccessLayers(
                        "table",
                        "value",
                        "format",
                        "condition",
                        "rules",
                        "routing",
                        "analysis",
                        "kafka",
                        "control",
                        "replay")
                .check(SOURCE);
    }

    @Test
    void routingKnowsNoParticularFormat() {
        noClasses()
                .that()
                .resideInAPackage("dev.splitter.routing..")
                .and()
                .doNotHaveSimpleName("RuleFormats")
                .should()
                .dependOnClassesThat(resideInAPackage("dev.splitter.format.*..")
                        .and(resideOutsideOfPackage("dev.splitter.format.catalog")))
                .check(SOURCE);
    }

    @Test
    void thePackagesInsideALayerHaveNoCycles() {
        for (String layer : List.of("format", "routing", "analysis", "control", "replay", "console", "cli")) {
            slices().matching("dev.splitter.(**)")
                    .should()
                    .beFreeOfCycles()
                    .check(SOURCE.that(resideInAPackage("dev.splitter." + layer + "..")));
        }
    }

    @Test
    void onlyTheJobAndItsLocalHostKnowFlink() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..job..", "..local..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.flink..")
                .check(SOURCE);
    }
}
