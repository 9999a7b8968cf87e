package dev.fieldproof.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.base.Secrets;
import dev.fieldproof.base.Words;
import dev.fieldproof.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A scenario that is copied from the docs must load. */
class DocumentedScenariosTest {
    private static final Pattern YAML_BLOCK = Pattern.compile("(?ms)^```yaml\n(.*?)^```");

    static List<Named<TextFile>> examples() throws IOException {
        List<Named<TextFile>> examples = new ArrayList<>();
        for (Path page : pages()) {
            YAML_BLOCK
                    .matcher(Files.readString(page))
                    .results()
                    .map(block -> block.group(1))
                    .filter(yaml -> yaml.lines().anyMatch(line -> line.startsWith("steps:")))
                    // An example may name the library's files, as if it were saved beside them.
                    .map(yaml -> TextFile.of(Path.of("scenarios", "example.yaml"), yaml))
                    .forEach(source -> examples.add(Named.of(page.toString(), source)));
        }
        return examples;
    }

    @ParameterizedTest
    @MethodSource("examples")
    void exampleIsValid(TextFile example) {
        assertThat(ScenarioLoader.load(example, TestScenarios.options(new Secrets())))
                .isNotEmpty();
    }

    @Test
    void referenceNamesEveryKeyAndFact() throws IOException {
        String reference = Files.readString(Path.of("docs", "scenarios.md"));

        assertThat(Stream.of(Keys.SCENARIO, Keys.DATA, Keys.STEP, Keys.EXPECT, Keys.VERDICTS)
                        .flatMap(List::stream))
                .allSatisfy(key -> assertThat(reference).containsPattern("`" + key + "[`:]"));
        assertThat(Fact.Kind.values()).allSatisfy(kind -> assertThat(reference).contains("${STEP." + Words.key(kind)));
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> root = Files.list(Path.of("."));
                Stream<Path> docs = Files.list(Path.of("docs"))) {
            return Stream.concat(root, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }
}
