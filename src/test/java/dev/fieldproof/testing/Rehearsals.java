package dev.fieldproof.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.fieldproof.base.S3Settings;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** Runs {@code rehearse} on a schema's tables, with the migration in a folder. */
public record Rehearsals(ScratchSchema source, Path folder) {
    public record Result(Finished run, JsonNode json) {
        /** Of the four standard consumers, and then of the readers. */
        public String verdicts() {
            return json.path("verdicts")
                    .propertyStream()
                    .filter(verdict -> !verdict.getKey().equals("history"))
                    .map(verdict -> verdict.getValue().asText())
                    .collect(joining(" "));
        }

        public String verdict(String consumer) {
            return json.path("verdicts").path(consumer).asText();
        }

        /** The messages of the last statement's reasons for one consumer. */
        public String reasons(String consumer) {
            return Iterables.getLast(json.path("statements"))
                    .path("reasons")
                    .valueStream()
                    .filter(reason -> reason.path("consumer").asText().equals(consumer))
                    .map(reason -> reason.path("message").asText())
                    .collect(joining("\n"));
        }
    }

    public Result of(String table, String migration, String... flags) {
        return parse(Cli.run(arguments(source.name() + "." + table, migration, flags)));
    }

    public Result ofFile(S3Settings store, String metadataFile, String migration, String... flags) {
        return parse(Cli.run(store, arguments(metadataFile, migration, flags)));
    }

    public String[] arguments(String table, String migration, String... flags) {
        return Stream.concat(Stream.of("rehearse", table, write("m.sql", migration), "--format=json"), Stream.of(flags))
                .toArray(String[]::new);
    }

    public String write(String name, String sql) {
        return new ScenarioFolder(folder).write(name, sql).toString();
    }

    /** Makes a comment of each part in double brackets, as in {@code [[expect changed 1]] UPDATE ...}. */
    public static String commented(String migration) {
        return migration.replaceAll("\\[\\[(.*?)]]", "\n-- fieldproof: $1 because it is meant\n");
    }

    public static Result parse(Finished run) {
        assertThat(run.out()).as(run.err()).isNotEmpty();
        return new Result(run, Uncheck.get(() -> new ObjectMapper().readTree(run.out())));
    }

    /** With no table: the migration names its own. */
    public Result ofAll(String migration, String... flags) {
        return ofPath(Path.of(write("m.sql", migration)), flags);
    }

    public Result ofPath(Path path, String... flags) {
        return parse(run(path, Lists.asList("--format=json", flags).toArray(String[]::new)));
    }

    public Finished run(Path path, String... flags) {
        return Cli.run(
                Stream.concat(Stream.of("rehearse", path.toString(), "--schema", source.name()), Stream.of(flags))
                        .toArray(String[]::new));
    }
}
