package dev.fieldproof.scenario;

import com.google.common.base.Splitter;
import dev.fieldproof.base.Words;
import dev.fieldproof.engine.EngineProviders;
import dev.fieldproof.model.ReaderName;
import dev.fieldproof.model.WorkloadName;
import dev.fieldproof.text.InvalidInputException;
import dev.fieldproof.text.Problems;
import dev.fieldproof.yaml.Fields;
import dev.fieldproof.yaml.Node;
import dev.fieldproof.yaml.Nodes;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Reads the places where a scenario names readers, writers and streams. */
record ReaderKeys(EngineProviders providers) {

    List<ReaderName> names(Node node, String key) {
        return each(
                node,
                key,
                (item, text) -> providers
                        .reader(text)
                        .orElseThrow(() -> new InvalidInputException(
                                item.at(), "unknown reader " + Words.quoted(text), providers.advice(text))));
    }

    List<WorkloadName> workloads(Node node, String key, WorkloadName.Role role) {
        return each(
                node,
                key,
                (item, text) -> providers
                        .workload(text, role)
                        .orElseThrow(() -> new InvalidInputException(
                                item.at(),
                                "unknown " + Words.key(role) + " " + Words.quoted(text),
                                Words.suggestion(text, providers.examples(role)))));
    }

    /** A list, or names with commas between as on the command line. */
    private static <T> List<T> each(Node node, String key, BiFunction<Node, String, T> parser) {
        return Nodes.oneOrMore(node).stream()
                .flatMap(item -> Splitter.on(',')
                        .trimResults()
                        .splitToStream(Nodes.text(item, "each of " + key))
                        .map(text -> parser.apply(item, text)))
                .toList();
    }

    /** The engine of a key such as {@code spark} or {@code spark_writer}. */
    private Optional<ReaderName> engine(String key) {
        return providers.reader(key).or(() -> providers.workload(key).map(WorkloadName::engine));
    }

    /** A mapping that may have any reader, writer or stream for a key, besides these. */
    Fields fields(Node node, String what, List<String> keys, Problems problems) {
        Set<String> allowed = new LinkedHashSet<>(keys);
        if (node instanceof Node.Mapping mapping) {
            mapping.entries().stream()
                    .map(entry -> entry.key().text())
                    .filter(key -> engine(key).isPresent())
                    .forEach(allowed::add);
        }
        Function<String, Optional<String>> advice =
                key -> key.contains("@") ? Optional.of(providers.advice(key)) : Optional.empty();
        return new Fields(node, what, List.copyOf(allowed), advice, problems);
    }

    /** The versions that such a mapping gives for each reader. It must have one. */
    Map<ReaderName, Versions> versions(Fields fields) {
        Map<ReaderName, Versions> versions = new LinkedHashMap<>();
        List<String> readers =
                fields.keys().stream().filter(key -> engine(key).isPresent()).toList();
        fields.requireAny(readers.isEmpty() ? Keys.READERS : readers);
        for (String key : readers) {
            fields.get(key, Versions::read).ifPresent(found -> {
                Versions earlier = versions.put(engine(key).orElseThrow(), found);
                if (earlier != null && !earlier.equals(found)) {
                    throw new InvalidInputException(
                            fields.keyAt(key), "another key gives other versions for the same engine");
                }
            });
        }
        return versions;
    }
}
