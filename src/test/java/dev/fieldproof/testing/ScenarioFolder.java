package dev.fieldproof.testing;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import dev.fieldproof.base.AtomicFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A folder with scenarios in it, and the outputs of running them. */
public record ScenarioFolder(Path folder) {
    public Path write(String name, String text) {
        AtomicFiles.write(folder.resolve(name), text);
        return folder.resolve(name);
    }

    public String read(String name) {
        try {
            return Files.readString(folder.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The arguments of {@code run}, with its outputs in this folder. */
    public String[] arguments(Object... more) {
        return Stream.concat(
                        Stream.of("run", "--out", folder.resolve("out"), "--report", folder.resolve("report.md")),
                        Stream.of(more))
                .map(Object::toString)
                .toArray(String[]::new);
    }

    /** Runs a scenario on the tests' stack. */
    public Finished run(String yaml, String... flags) {
        return Cli.run(
                arguments(Lists.<Object>asList(write("s.yaml", yaml), flags).toArray()));
    }

    public JsonNode json(String name) {
        try {
            return new ObjectMapper().readTree(read(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public List<JsonNode> scenarios() {
        return json("out/results.json").get("scenarios").valueStream().toList();
    }

    public List<String> statuses() {
        return scenarios().stream()
                .map(scenario -> scenario.get("status").asText())
                .toList();
    }

    /** The kinds of the checks that ended with this status. */
    public List<String> kinds(String status) {
        return json("out/results.json").findParents("kind").stream()
                .filter(check -> check.path("status").asText().equals(status))
                .map(check -> check.get("kind").asText())
                .toList();
    }

    /** All that a run wrote, as one text. */
    public String everyOutput() throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("out"))) {
            return files.filter(Files::isRegularFile)
                    .map(file -> read(file.toString()))
                    .collect(joining("\n", read("report.md"), ""));
        }
    }
}
