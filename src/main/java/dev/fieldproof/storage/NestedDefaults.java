package dev.fieldproof.storage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.StoredValues;
import dev.fieldproof.model.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.iceberg.SingleValueParser;
import org.apache.iceberg.types.Types;

/** The defaults of structs, lists and maps. The spec allows them, but Iceberg's parser refuses a table that has one. */
record NestedDefaults(Map<Key, JsonNode> byField) {
    static final String INITIAL = "initial-default";
    static final String WRITE = "write-default";

    record Key(int schemaId, int fieldId, String kind) {}

    static NestedDefaults removeFrom(JsonNode metadata) {
        Map<Key, JsonNode> removed = new HashMap<>();
        for (JsonNode schema : metadata.path("schemas")) {
            for (JsonNode node :
                    Traverser.<JsonNode>forTree(ImmutableList::copyOf).breadthFirst(schema)) {
                if (node instanceof ObjectNode field && field.path("type").isObject()) {
                    for (String kind : List.of(INITIAL, WRITE)) {
                        if (field.hasNonNull(kind)) {
                            removed.put(
                                    new Key(
                                            schema.path("schema-id").asInt(),
                                            field.path("id").asInt(),
                                            kind),
                                    field.remove(kind));
                        }
                    }
                }
            }
        }
        return new NestedDefaults(removed);
    }

    /** @param children the field's own, with their defaults */
    Value of(int schemaId, Types.NestedField field, List<Field> children, String kind) {
        return value(
                byField.getOrDefault(new Key(schemaId, field.fieldId(), kind), NullNode.getInstance()),
                field.type(),
                children,
                kind);
    }

    private static Value value(JsonNode json, org.apache.iceberg.types.Type type, List<Field> children, String kind) {
        if (json.isNull() || !type.isNestedType()) {
            return StoredValues.of(
                    IcebergModel.type(type).kind(), json.isNull() ? null : SingleValueParser.fromJson(type, json));
        }
        BiFunction<Field, JsonNode, Value> inner = (child, node) ->
                value(node, type.asNestedType().field(child.id()).type(), child.children(), kind);
        if (type.isListType()) {
            return new Value.Array(json.valueStream()
                    .map(element -> inner.apply(children.getFirst(), element))
                    .toList());
        }
        if (type.isMapType()) {
            Map<Value, Value> entries = new LinkedHashMap<>();
            Streams.forEachPair(
                    json.path("keys").valueStream(),
                    json.path("values").valueStream(),
                    (key, entry) ->
                            entries.put(inner.apply(children.getFirst(), key), inner.apply(children.getLast(), entry)));
            return new Value.MapValue(entries);
        }
        // A struct's fields that its default leaves out have their own.
        return new Value.Struct(
                Lists.transform(children, Field::name),
                Lists.transform(
                        children,
                        child -> json.has(Integer.toString(child.id()))
                                ? inner.apply(child, json.get(Integer.toString(child.id())))
                                : kind.equals(INITIAL) ? child.initialDefault() : child.writeDefault()));
    }
}
