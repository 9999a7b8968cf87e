package dev.fieldproof.command.rehearse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.Rehearsals;
import dev.fieldproof.testing.Repository;
import dev.fieldproof.testing.ScenarioFolder;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.yaml.snakeyaml.Yaml;

/** Rehearses the cases in {@code -Dfieldproof.rehearsalCases=DIR}, each of which has a source, files and the answer. */
@Tag("extended")
class GivenCasesIT {
    private static final List<String> FILES =
            List.of("privacy", "evidence", "values", "large-tables", "history", "writers", "migration-files", "dbt");

    static Stream<Named<JsonNode>> cases() throws IOException {
        Path folder = Path.of(System.getProperty("fieldproof.rehearsalCases", "none"));
        assumeTrue(Files.isDirectory(folder), "skipped: -Dfieldproof.rehearsalCases names no folder");
        List<Named<JsonNode>> cases = new ArrayList<>();
        for (String file : FILES) {
            Object yaml = new Yaml().load(Files.readString(folder.resolve(file + ".yaml")));
            JsonNode all = new ObjectMapper().valueToTree(yaml);
            all.valueStream()
                    .forEach(given ->
                            cases.add(Named.of(file + ": " + given.path("name").asText(), given)));
        }
        return cases.stream();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void eachGivesItsAnswer(JsonNode given, @TempDir Path folder) {
        try (ScratchSchema source = new ScratchSchema(TestStack.endpoint())) {
            if (given.has("dbt")) {
                RecordedDbtRunsIT.prepare(given.path("dbt").asText(), source, folder);
            } else {
                source.run(given.path("source").asText());
            }
            given.path("tags")
                    .forEachEntry((table, tag) -> source.createRef(
                            table, "tag", tag.asText(), source.snapshots(table).getLast()));
            given.path("summary")
                    .forEachEntry((table, entries) ->
                            source.editSummary(table, summary -> summary.setAll((ObjectNode) entries)));
            if (given.has("committed")) {
                Repository git = Repository.init(folder);
                for (String commit : List.of("committed", "files")) {
                    write(given.path(commit), source, folder);
                    git.commit();
                }
            }
            write(given.path("files"), source, folder);
            List<String> arguments = Lists.newArrayList("rehearse", "--schema", source.name(), "--format=json");
            for (JsonNode argument : given.path("args")) {
                Path file = folder.resolve(argument.asText());
                arguments.add(Files.exists(file) ? file.toString() : argument.asText());
            }

            Finished run = Cli.run(arguments.toArray(String[]::new));

            JsonNode result = Rehearsals.parse(run).json();
            if (given.has("exit")) {
                assertThat(run.code()).as(run.out()).isEqualTo(given.get("exit").asInt());
            }
            given.path("verdicts")
                    .forEachEntry((consumer, verdict) -> assertThat(
                                    result.path("verdicts").path(consumer))
                            .as(run.out())
                            .isEqualTo(verdict));
            given.path("says").forEach(pattern -> assertThat(run.out()).containsPattern(pattern.asText()));
            given.path("never_says")
                    .forEach(pattern -> assertThat(run.out() + run.err()).doesNotContainPattern(pattern.asText()));
        }
    }

    private static void write(JsonNode files, ScratchSchema source, Path folder) {
        files.forEachEntry((name, text) -> new ScenarioFolder(folder).write(name, filled(text.asText(), source)));
    }

    private static String filled(String text, ScratchSchema source) {
        return Pattern.compile("@(location|snapshot):(\\w+)(?::(\\d+))?@")
                .matcher(text.replace("@schema@", source.name()))
                .replaceAll(found -> found.group(1).equals("location")
                        ? source.metadataFile(found.group(2)).replaceFirst("/metadata/[^/]*$", "")
                        : source.snapshots(found.group(2))
                                .get(Integer.parseInt(found.group(3)) - 1)
                                .toString());
    }
}
