package dev.fieldproof;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.fieldproof.base.AtomicFiles;
import dev.fieldproof.catalog.IcebergCatalog;
import dev.fieldproof.model.Outcome;
import java.io.File;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Data flows one way: from scenarios through Trino and storage to checks, and from their results to reports. */
class LayoutTest {
    private static final String ROOT = "dev.fieldproof";

    /** All that each package may use, besides base. */
    private static final String USES = """
        base:
        yaml:
        table:
        stack:
        sql:      table
        storage:  table
        trino:    table sql
        target:   yaml stack
        scenario: yaml table sql
        verify:   yaml table sql scenario trino
        result:   yaml table scenario trino verify
        report:   yaml table scenario trino verify result
        run:      yaml table sql scenario trino storage verify result
        audit:    table sql trino storage verify report
        explore:  yaml table sql scenario trino verify result run report
        rehearse: yaml table sql scenario trino storage verify run report audit
        junit:    yaml scenario trino verify result run report stack target
        cli:      yaml table sql scenario trino storage verify result run report stack target audit explore rehearse
        """;

    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages(ROOT);

    @Test
    void eachPackageUsesOnlyWhatItMay() {
        Map<String, List<String>> allowed =
                USES.lines().map(line -> List.of(line.split(":? +|:"))).collect(toMap(List::getFirst, words -> words));

        assertThat(CODE.stream().map(LayoutTest::part).distinct())
                .containsExactlyInAnyOrderElementsOf(allowed.keySet());
        assertThat(CODE.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
                        .filter(use -> !part(use.getTargetClass()).equals("base")
                                && !allowed.get(part(use.getOriginClass())).contains(part(use.getTargetClass()))))
                .isEmpty();
    }

    @Test
    void noCycles() {
        slices().matching(ROOT + ".(*)..").should().beFreeOfCycles().check(CODE);
    }

    @Test
    void factsAndChecksDoNoIo() {
        noClasses()
                .that()
                .resideInAnyPackage(ROOT + ".table..", ROOT + ".verify..", ROOT + ".result..", ROOT + ".sql..")
                .should()
                .dependOnClassesThat(resideInAnyPackage("java.net..", "java.nio.channels..", "software.amazon..")
                        .or(belongToAnyOf(Files.class, File.class, AtomicFiles.class)))
                .check(CODE);
    }

    @Test
    void checksAndReportsKnowOnlyTrinosAnswers() {
        noClasses()
                .that()
                .resideInAnyPackage(ROOT + ".verify..", ROOT + ".result..", ROOT + ".report..")
                .should()
                .dependOnClassesThat(resideInAPackage(ROOT + ".trino..").and(not(belongToAnyOf(Outcome.class))))
                .check(CODE);
    }

    @Test
    void onlyTheSessionTheStackAndItsCatalogSpeakJdbc() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ROOT + ".trino..", ROOT + ".stack..")
                .and()
                .doNotBelongToAnyOf(IcebergCatalog.class)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "io.trino.jdbc..")
                .check(CODE);
    }

    private static String part(JavaClass type) {
        return type.getPackageName().split("\\.")[2];
    }
}
