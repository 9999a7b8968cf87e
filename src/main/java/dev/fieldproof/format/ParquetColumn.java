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

/** A Parquet field, normalised once: how it looks in a footer, and how its values get out of a record and into one. */
record ParquetColumn(Column column, Reader reader, Writer writer) {
    /** Reads the n-th occurrence of a field, which is at the given index of its parent group. */
    interface Reader {
        Value read(Group parent, int field, int occurrence);
    }

    /** Adds an occurrence, which is not NULL. */
    interface Writer {
        void write(Group parent, int field, Value value);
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

    static Group writeAll(List<ParquetColumn> columns, Group group, List<Value> values) {
        for (int i = 0; i < columns.size(); i++) {
            if (!values.get(i).isNull()) {
                columns.get(i).writer.write(group, i, values.get(i));
            }
        }
        return group;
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
        Column withoutId = element.column.with(OptionalInt.empty(), element.column.children());
        return new ParquetColumn(
                group(field, name, Type.Kind.LIST, List.of(withoutId)),
                (parent, index, _) -> repeats(parent, index, i -> element.reader.read(parent, index, i)),
                (parent, index, list) -> elements(list).forEach(value -> element.writer.write(parent, index, value)));
    }

    private static ParquetColumn single(org.apache.parquet.schema.Type field, String name) {
        if (field.isPrimitive()) {
            ParquetLeaf leaf = ParquetLeaf.of(field.asPrimitiveType());
            String physical = Words.key(field.asPrimitiveType().getPrimitiveTypeName());
            Column column = new Column(id(field), name, leaf.leaf().type(), physical, isRequired(field), List.of());
            return new ParquetColumn(column, leaf::read, leaf::write);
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
                (parent, index, n) -> new Value.Struct(names, readAll(fields, parent.getGroup(index, n))),
                (parent, index, value) -> writeAll(fields, parent.addGroup(index), ((Value.Struct) value).values()));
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
        Reader reader = (parent, index, n) -> {
            Group list = parent.getGroup(index, n);
            return repeats(
                    list, 0, i -> twoLevel ? element.reader.read(list, 0, i) : element.read(list.getGroup(0, i), 0));
        };
        Writer writer = (parent, index, value) -> {
            Group list = parent.addGroup(index);
            elements(value)
                    .forEach(one -> writeAll(List.of(element), twoLevel ? list : list.addGroup(0), List.of(one)));
        };
        return new ParquetColumn(group(group, name, Type.Kind.LIST, List.of(element.column)), reader, writer);
    }

    private static ParquetColumn map(GroupType group, String name) {
        GroupType stored = group.getType(0).asGroupType();
        List<ParquetColumn> pair = List.of(of(stored.getType(0), "key"), of(stored.getType(1), "value"));
        Reader reader = (parent, index, n) -> {
            Group map = parent.getGroup(index, n);
            Map<Value, Value> entries = new LinkedHashMap<>();
            for (int i = 0; i < map.getFieldRepetitionCount(0); i++) {
                List<Value> entry = readAll(pair, map.getGroup(0, i));
                entries.put(entry.getFirst(), entry.getLast());
            }
            return new Value.MapValue(entries);
        };
        Writer writer = (parent, index, value) -> {
            Group map = parent.addGroup(index);
            ((Value.MapValue) value)
                    .entries()
                    .forEach((key, entry) -> writeAll(pair, map.addGroup(0), List.of(key, entry)));
        };
        return new ParquetColumn(
                group(group, name, Type.Kind.MAP, Lists.transform(pair, ParquetColumn::column)), reader, writer);
    }

    /** Some writers leave the annotation out; a struct of the same two names would have ids inside. */
    private static boolean isBareVariant(GroupType group) {
        return group.getId() != null
                && group.containsField("metadata")
                && group.containsField("value")
                && group.getFields().stream().allMatch(field -> field.getId() == null);
    }

    private static ParquetColumn variant(GroupType group, String name) {
        ParquetColumn stored = struct(group, name);
        return new ParquetColumn(
                group(group, name, Type.Kind.VARIANT, List.of()),
                (parent, index, n) -> Variants.decode((Value.Struct) stored.reader.read(parent, index, n)),
                (parent, index, _) -> stored.writer.write(parent, index, Variants.sample(stored.column)));
    }

    private static List<Value> elements(Value list) {
        return ((Value.Array) list).elements();
    }

    private static Value repeats(Group group, int field, IntFunction<Value> element) {
        return new Value.Array(IntStream.range(0, group.getFieldRepetitionCount(field))
                .mapToObj(element)
                .toList());
    }

    private static Column group(
            org.apache.parquet.schema.Type field, String name, Type.Kind kind, List<Column> children) {
        return Column.of(id(field), name, Type.of(kind), isRequired(field), children);
    }

    private static boolean isRequired(org.apache.parquet.schema.Type field) {
        return !field.isRepetition(Repetition.OPTIONAL);
    }

    private static OptionalInt id(org.apache.parquet.schema.Type field) {
        return field.getId() == null
                ? OptionalInt.empty()
                : OptionalInt.of(field.getId().intValue());
    }
}
