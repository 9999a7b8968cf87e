package dev.fieldproof.format;

import com.google.common.collect.Lists;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.Type;
import dev.fieldproof.model.Value;
import dev.fieldproof.model.Variants;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type.Repetition;

/** A Parquet field, normalised once: how it looks in a footer, and how its values are taken from a record. */
record ParquetColumn(Column column, Reader reader) {
    /** Reads the n-th occurrence of a field, which is at the given index of its parent group. */
    interface Reader {
        Value read(Group parent, int field, int occurrence);
    }

    static List<ParquetColumn> of(GroupType group) {
        return group.getFields().stream()
                .map(field -> of(field, field.getName()))
                .toList();
    }

    static List<Value> readAll(List<ParquetColumn> columns, Group group) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).read(group, i))
                .toList();
    }

    private Value read(Group parent, int field) {
        boolean repeated = parent.getType().getType(field).isRepetition(Repetition.REPEATED);
        return repeated || parent.getFieldRepetitionCount(field) > 0 ? reader.read(parent, field, 0) : Value.NULL;
    }

    private static ParquetColumn of(org.apache.parquet.schema.Type field, String name) {
        if (!field.isRepetition(Repetition.REPEATED)) {
            return single(field, name);
        }
        // A repeated field with no wrapper is the oldest form of a list. Its one id is the list's.
        ParquetColumn element = single(field, "element");
        Column inner = element.column;
        Column withoutId =
                new Column(OptionalInt.empty(), inner.name(), inner.type(), inner.physicalType(), inner.children());
        return new ParquetColumn(
                group(field, name, Type.Kind.LIST, List.of(withoutId)),
                (parent, index, _) -> repeats(parent, index, i -> element.reader.read(parent, index, i)));
    }

    private static ParquetColumn single(org.apache.parquet.schema.Type field, String name) {
        if (field.isPrimitive()) {
            ParquetLeaf leaf = ParquetLeaf.of(field.asPrimitiveType());
            String physical = Words.key(field.asPrimitiveType().getPrimitiveTypeName());
            return new ParquetColumn(new Column(id(field), name, leaf.type(), physical, List.of()), leaf.reader());
        }
        GroupType group = field.asGroupType();
        return switch (group.getLogicalTypeAnnotation()) {
            case LogicalTypeAnnotation.ListLogicalTypeAnnotation _ -> list(group, name);
            case LogicalTypeAnnotation.MapLogicalTypeAnnotation _, LogicalTypeAnnotation.MapKeyValueTypeAnnotation _ ->
                map(group, name);
            case LogicalTypeAnnotation.VariantLogicalTypeAnnotation _ -> variant(group, name);
            case null, default -> isBareVariant(group) ? variant(group, name) : struct(group, name);
        };
    }

    private static ParquetColumn struct(GroupType group, String name) {
        List<ParquetColumn> fields = of(group);
        List<String> names = List.copyOf(Lists.transform(fields, field -> field.column.name()));
        return new ParquetColumn(
                group(group, name, Type.Kind.STRUCT, Lists.transform(fields, ParquetColumn::column)),
                (parent, index, n) -> new Value.Struct(names, readAll(fields, parent.getGroup(index, n))));
    }

    private static ParquetColumn list(GroupType group, String name) {
        org.apache.parquet.schema.Type repeated = group.getType(0);
        // Parquet's rules for older writers, whose repeated field is the element itself.
        boolean twoLevel = repeated.isPrimitive()
                || repeated.asGroupType().getFieldCount() != 1
                || repeated.asGroupType().getType(0).isRepetition(Repetition.REPEATED)
                || repeated.getName().equals("array")
                || repeated.getName().equals(group.getName() + "_tuple");
        ParquetColumn element =
                single(twoLevel ? repeated : repeated.asGroupType().getType(0), "element");
        return new ParquetColumn(group(group, name, Type.Kind.LIST, List.of(element.column)), (parent, index, n) -> {
            Group list = parent.getGroup(index, n);
            return repeats(
                    list, 0, i -> twoLevel ? element.reader.read(list, 0, i) : element.read(list.getGroup(0, i), 0));
        });
    }

    private static ParquetColumn map(GroupType group, String name) {
        GroupType pair = group.getType(0).asGroupType();
        ParquetColumn key = of(pair.getType(0), "key");
        ParquetColumn value = of(pair.getType(1), "value");
        return new ParquetColumn(
                group(group, name, Type.Kind.MAP, List.of(key.column, value.column)), (parent, index, n) -> {
                    Group map = parent.getGroup(index, n);
                    Map<Value, Value> entries = new LinkedHashMap<>();
                    for (int i = 0; i < map.getFieldRepetitionCount(0); i++) {
                        entries.put(key.read(map.getGroup(0, i), 0), value.read(map.getGroup(0, i), 1));
                    }
                    return new Value.MapValue(entries);
                });
    }

    /** Some writers leave the annotation out; a struct of the same two names would have ids inside. */
    private static boolean isBareVariant(GroupType group) {
        return group.getId() != null
                && group.containsField("metadata")
                && group.containsField("value")
                && group.getFields().stream().allMatch(field -> field.getId() == null);
    }

    private static ParquetColumn variant(GroupType group, String name) {
        return new ParquetColumn(group(group, name, Type.Kind.VARIANT, List.of()), (parent, index, n) -> {
            if (group.containsField("typed_value")) {
                throw new UnsupportedOperationException("the variant " + name + " is shredded, which is not supported");
            }
            Group variant = parent.getGroup(index, n);
            return Variants.decode(
                    variant.getBinary("metadata", 0).getBytes(),
                    variant.getBinary("value", 0).getBytes());
        });
    }

    private static Value repeats(Group group, int field, IntFunction<Value> element) {
        return new Value.Array(IntStream.range(0, group.getFieldRepetitionCount(field))
                .mapToObj(element)
                .toList());
    }

    private static Column group(
            org.apache.parquet.schema.Type field, String name, Type.Kind kind, List<Column> children) {
        return new Column(id(field), name, Type.of(kind), "group", children);
    }

    private static OptionalInt id(org.apache.parquet.schema.Type field) {
        return field.getId() == null
                ? OptionalInt.empty()
                : OptionalInt.of(field.getId().intValue());
    }
}
