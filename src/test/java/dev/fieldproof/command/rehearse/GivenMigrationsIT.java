package dev.fieldproof.command.rehearse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import dev.fieldproof.migration.MigrationPaths;
import dev.fieldproof.testing.Rehearsals;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import dev.fieldproof.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Rehearses each file and folder in {@code -Dfieldproof.migrations=DIR} on the tables that its {@code lake.sql} makes.
 * A migration's first line says what must come out, as in {@code -- exit: 1, sql: breaks}.
 */
@Tag("extended")
class GivenMigrationsIT {
    @Test
    void eachGivesWhatItsFirstLineSays() throws IOException {
        Path folder = Path.of(System.getProperty("fieldproof.migrations", "none"));
        assumeTrue(Files.isDirectory(folder), "skipped: -Dfieldproof.migrations names no folder");
        try (ScratchSchema source = new ScratchSchema(TestStack.endpoint());
                Stream<Path> paths = Files.list(folder)) {
            source.run(Files.readString(folder.resolve("lake.sql")));
            List<String> before = source.objects();
            for (Path path :
                    paths.filter(path -> !path.endsWith("lake.sql")).sorted().toList()) {
                Rehearsals.Result result = new Rehearsals(source, folder).ofPath(path, "--var", "unit=krw");
                Map<String, String> actual = new HashMap<>(Map.of(
                        "exit",
                        Integer.toString(result.run().code()),
                        "refused",
                        result.json().findValuesAsText("status").stream().allMatch("applied"::equals) ? "no" : "yes"));
                result.json()
                        .path("verdicts")
                        .forEachEntry((consumer, verdict) -> actual.put(consumer, verdict.asText()));
                Map<String, String> expected = new HashMap<>(Map.of("refused", "no"));
                expected.putAll(Splitter.on(", ")
                        .withKeyValueSeparator(": ")
                        .split(firstLine(path).substring("-- ".length())));

                assertThat(actual).as("%s%n%s", path, result.run().out()).containsAllEntriesOf(expected);
            }
            assertThat(source.objects()).isEqualTo(before);
        }
    }

    private static String firstLine(Path path) {
        Path first = MigrationPaths.expand(List.of(path), _ -> {}).getFirst();
        return TextFile.read(first).start().lineText();
    }
}
