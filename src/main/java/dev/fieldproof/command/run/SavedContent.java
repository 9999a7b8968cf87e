package dev.fieldproof.command.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.fieldproof.base.Json;
import dev.fieldproof.base.Secrets;
import dev.fieldproof.yaml.Node;
import java.util.regex.Pattern;

/** The text of a saved file: JSON for a mapping or a list, and one line for a scalar. */
record SavedContent(Secrets secrets) {
    private static final Pattern JSON_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");

    String of(Node node) {
        if (node instanceof Node.Scalar scalar) {
            return secrets.hide(scalar.text()) + (scalar.text().endsWith("\n") ? "" : "\n");
        }
        return Json.pretty(json(node));
    }

    private JsonNode json(Node node) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        return switch (node) {
            case Node.Sequence sequence ->
                nodes.arrayNode()
                        .addAll(sequence.items().stream().map(this::json).toList());
            case Node.Mapping mapping -> {
                ObjectNode object = nodes.objectNode();
                mapping.entries()
                        .forEach(entry -> object.set(secrets.hide(entry.key().text()), json(entry.value())));
                yield object;
            }
            case Node.Scalar scalar when scalar.isNull() -> nodes.nullNode();
            case Node.Scalar scalar -> {
                String text = secrets.hide(scalar.text());
                boolean bare = scalar.style() == Node.Style.PLAIN
                        && (JSON_NUMBER.matcher(text).matches() || text.matches("true|false"));
                yield bare ? nodes.rawValueNode(new RawValue(text)) : nodes.textNode(text);
            }
        };
    }
}
