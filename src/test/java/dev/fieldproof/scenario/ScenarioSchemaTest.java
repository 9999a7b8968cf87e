package dev.fieldproof.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Streams;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.fieldproof.base.Secrets;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.rule.Rules;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.text.InvalidInputException;
import dev.fieldproof.text.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.yaml.snakeyaml.Yaml;

/** Holds the JSON Schema that editors use to what the reader accepts. */
class ScenarioSchemaTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final JsonNode DOCUMENT = document();
    private static final Schema SCHEMA =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(DOCUMENT);

    static Stream<Arguments> mappings() {
        return Stream.of(
                arguments("", Keys.SCENARIO),
                arguments("/definitions/requires", Keys.REQUIRES),
                arguments("/definitions/data", Keys.DATA),
                arguments("/definitions/step", Keys.STEP),
                arguments("/definitions/write_parquet", Keys.WRITE_PARQUET),
                arguments("/definitions/known_issue", Keys.KNOWN_ISSUE),
                arguments("/definitions/expect", Keys.EXPECT),
                arguments("/definitions/error", Keys.ERROR),
                arguments("/definitions/field", Keys.FIELD),
                arguments("/definitions/history", Keys.HISTORY),
                arguments("/definitions/files", Keys.FILES),
                arguments("/definitions/footer", Keys.FOOTER),
                arguments("/definitions/read_files", Keys.READ_FILES),
                arguments("/definitions/verdicts", Keys.VERDICTS),
                arguments("/definitions/finding", Keys.FINDING));
    }

    @ParameterizedTest
    @MethodSource("mappings")
    void describesExactlyTheReadersKeys(String pointer, List<String> keys) {
        JsonNode properties = literal(pointer).path("properties");

        assertThat(properties.fieldNames()).toIterable().containsExactlyInAnyOrderElementsOf(keys);
        assertThat(keys).allSatisfy(key -> {
            JsonNode property = properties.path(key);
            JsonNode described = property.has("description")
                    ? property
                    : DOCUMENT.at(property.path("$ref").asText().substring(1));
            assertThat(described.path("description").asText()).as(key).isNotBlank();
        });
    }

    static Stream<Arguments> choices() {
        return Stream.of(
                arguments("verdict", words(Verdict.values())),
                arguments("by", words(Expectation.By.values())),
                arguments("cross_check", List.of("true", "false", "history")),
                arguments("date_order", words(CsvDates.Order.values())),
                arguments("physical_type", Keys.PHYSICAL_TYPES),
                arguments("rule", Rules.ruleIds()));
    }

    @ParameterizedTest
    @MethodSource("choices")
    void offersExactlyTheReadersChoices(String definition, List<String> choices) {
        assertThat(literal("/definitions/" + definition).path("enum"))
                .extracting(JsonNode::asText)
                .hasSameElementsAs(choices);
    }

    static List<Path> library() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("scenarios"))) {
            return files.filter(file -> file.toString().endsWith(".yaml"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("library")
    void acceptsTheLibrary(Path file) throws IOException {
        assertThat(complaints(Files.readString(file))).isEmpty();
    }

    @Test
    void acceptsReferencesAndExtensionKeysAsTheReaderDoes() {
        String yaml = """
            x-owner: payments
            vars: {count: 1, verdict: safe, field: {id: 1}}
            steps:
              - sql: CREATE TABLE t AS SELECT 1 AS a
                x-ticket: 12
                expect:
                  update_count: ${count}
                  schema: {a: "${field}"}
                  verdicts: {sql: "${verdict}", x-why: new table}
            """;

        assertThat(complaints(yaml)).isEmpty();
        assertThat(load(yaml)).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {tag: a, steps: [{sql: SELECT 1}]}                                | tag
        {steps: [{sql: SELECT 1, expcet: {value: 1}}]}                    | expcet
        {steps: [{sql: SELECT 1, expect: {vaule: 1}}]}                    | vaule
        {steps: [{sql: SELECT 1, expect: {schema: {a: {idd: 1}}}}]}       | idd
        {steps: [{sql: SELECT 1, expect: {footers: [{id: 1, nam: a}]}}]}  | nam
        {steps: [{sql: SELECT 1, expect: {verdicts: {sql: fine}}}]}       | verdict
        {steps: [{sql: SELECT 1, expect: {row_count: many}}]}             | row_count
        {steps: [{sql: SELECT 1, expect: {}}]}                            | expect
        {name: nothing to do}                                             | steps
        """)
    void refusesWhatTheReaderRefuses(String yaml, String culprit) {
        assertThat(complaints(yaml)).anyMatch(complaint -> complaint.contains(culprit));
        assertThatThrownBy(() -> load(yaml))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(culprit);
    }

    private static List<Scenario> load(String yaml) {
        return ScenarioLoader.load(TextFile.of(Path.of("example.yaml"), yaml), TestScenarios.options(new Secrets()));
    }

    /** Parses with a plain YAML library, as an editor would. */
    private static List<String> complaints(String yaml) {
        return Streams.stream(new Yaml().loadAll(yaml))
                .flatMap(document -> SCHEMA.validate(JSON.<JsonNode>valueToTree(document)).stream())
                .map(Object::toString)
                .toList();
    }

    /** The form that a definition has when it is written out, not given by a reference. */
    private static JsonNode literal(String pointer) {
        JsonNode definition = DOCUMENT.at(pointer);
        return definition.has("anyOf") ? definition.at("/anyOf/0") : definition;
    }

    private static List<String> words(Enum<?>[] constants) {
        return Stream.of(constants).map(Words::key).toList();
    }

    private static JsonNode document() {
        try (InputStream in = ScenarioLoader.class.getResourceAsStream("/dev/fieldproof/scenario.schema.json")) {
            return JSON.readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
