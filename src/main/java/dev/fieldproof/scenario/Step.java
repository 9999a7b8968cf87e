package dev.fieldproof.scenario;

import com.google.common.collect.ImmutableMap;
import dev.fieldproof.check.CrossCheckMode;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import dev.fieldproof.source.Located;
import dev.fieldproof.source.Position;
import dev.fieldproof.source.Problems;
import dev.fieldproof.yaml.Node;
import dev.fieldproof.yaml.Nodes;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** @param saves the content of each file, by its path under the output folder */
public record Step(
        Position at,
        Optional<String> id,
        Optional<Template> name,
        Action action,
        Optional<Template> table,
        Optional<Duration> timeout,
        CrossCheckMode crossCheck,
        Optional<Template> expect,
        Map<Located<String>, Template> saves,
        Optional<Template> section,
        Optional<Template> note,
        Optional<KnownIssue> knownIssue) {
    public Step {
        saves = ImmutableMap.copyOf(saves);
    }

    /** Whether the last statement is meant to be refused. This is known before any reference is. */
    public boolean expectsError() {
        return expect.map(Template::node)
                .filter(node -> node instanceof Node.Mapping mapping
                        && mapping.entry("error").isPresent())
                .isPresent();
    }

    /** @throws InvalidInputException if a reference has no value, or one of the wrong form */
    public List<Expectation> expectations(Facts facts) {
        Problems problems = new Problems();
        List<Expectation> expectations = expect.map(
                        template -> new ExpectReader(problems).read(template.resolve(facts)))
                .orElse(List.of());
        problems.throwIfAny();
        return expectations;
    }

    /** The table that the step names for its checks, if it names one. */
    public Optional<TableName> tableIn(Namespace namespace, Facts facts) {
        return table.map(name -> namespace
                .table(name.text(facts).value())
                .orElseThrow(() -> Nodes.wrong(name.node(), "table", "a name such as orders or schema.orders")));
    }

    /** The part of an include that comes before the included steps: its heading and its note. */
    Optional<Step> opening() {
        return section.isEmpty() && note.isEmpty()
                ? Optional.empty()
                : Optional.of(new Step(
                        at,
                        Optional.empty(),
                        name,
                        action,
                        Optional.empty(),
                        Optional.empty(),
                        crossCheck,
                        Optional.empty(),
                        Map.of(),
                        section,
                        note,
                        Optional.empty()));
    }

    /** The part of an include that comes after the included steps: what it checks and saves. */
    Optional<Step> closing() {
        return id.isEmpty() && expect.isEmpty() && saves.isEmpty()
                ? Optional.empty()
                : Optional.of(new Step(
                        at,
                        id,
                        name,
                        action,
                        table,
                        Optional.empty(),
                        crossCheck,
                        expect,
                        saves,
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty()));
    }
}
