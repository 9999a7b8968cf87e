package dev.fieldproof.scenario;

import dev.fieldproof.source.Problems;
import dev.fieldproof.yaml.Fields;
import dev.fieldproof.yaml.Node;
import dev.fieldproof.yaml.Nodes;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the keys of {@code expect} that are about a statement's result. */
record ResultExpectReader(Problems problems) {
    List<Expectation> read(Fields expect) {
        expect.forbidTogether("error", Keys.ON_RESULT, "a statement that fails has no result");
        List<Expectation> all = new ArrayList<>();
        expect.node("value")
                .ifPresent(value -> all.add(new Expectation.OneValue(value.at(), value, comparison(expect))));
        all.addAll(rows(expect));
        Stream.<Optional<? extends Expectation>>of(
                        expect.get(
                                "row_count",
                                (node, key) -> new Expectation.RowCount(node.at(), Nodes.count(node, key))),
                        expect.get(
                                "update_count",
                                (node, key) -> new Expectation.UpdateCount(node.at(), Nodes.count(node, key))),
                        expect.get("columns", ResultExpectReader::columns),
                        expect.get("error", this::refusal))
                .forEach(found -> found.ifPresent(all::add));
        for (String key : Keys.COMPARISON) {
            if (expect.has(key) && Stream.of("value", "rows", "same_as").noneMatch(expect::has)) {
                problems.add(expect.keyAt(key), key + " has nothing to apply to", "add value, rows or same_as");
            }
        }
        return all;
    }

    /** The keys {@code rows} and {@code same_as}, which {@code read_files} has too. */
    List<Expectation.OnResult> rows(Fields fields) {
        Expectation.Comparison comparison = comparison(fields);
        List<Expectation.OnResult> all = new ArrayList<>();
        fields.get(
                        "rows",
                        (node, key) -> new Expectation.Rows(
                                fields.keyAt(key),
                                Nodes.items(node, key).stream()
                                        .map(Nodes::oneOrMore)
                                        .toList(),
                                comparison))
                .ifPresent(all::add);
        fields.get(
                        "same_as",
                        (node, key) -> new Expectation.SameAs(
                                fields.keyAt(key), Template.resolvedStatement(Nodes.scalar(node, key)), comparison))
                .ifPresent(all::add);
        return all;
    }

    private static Expectation.Comparison comparison(Fields fields) {
        return new Expectation.Comparison(
                fields.get("ordered", Nodes::flag).orElse(false),
                fields.get("tolerance", ResultExpectReader::tolerance).orElse(BigDecimal.ZERO));
    }

    private static BigDecimal tolerance(Node node, String key) {
        if (node.isPlaceholder()) {
            return BigDecimal.ZERO;
        }
        if (!Nodes.text(node, key).matches("(\\d{1,30}\\.?\\d{0,30}|\\.\\d{1,30})([eE][+-]?\\d{1,3})?")) {
            throw Nodes.wrong(node, key, "a number such as 0.001");
        }
        return new BigDecimal(Nodes.text(node, key));
    }

    private static Expectation columns(Node node, String key) {
        return new Expectation.Columns(
                node.at(),
                Nodes.entries(ExpectReader.notEmpty(node, key), key).stream()
                        .map(entry -> Map.entry(entry.key().text(), Nodes.text(entry.value(), "a column's type")))
                        .toList());
    }

    private Expectation refusal(Node node, String key) {
        Fields error = new Fields(node, key, Keys.ERROR, problems);
        error.requireAny(Keys.ERROR);
        return new Expectation.Refusal(
                node.at(), error.located("name", Nodes::text), error.located("message", Nodes::text));
    }
}
