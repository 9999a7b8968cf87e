package dev.fieldproof.storage;

import com.google.common.collect.Maps;
import dev.fieldproof.model.Accessor;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Filter;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.StoredValues;
import dev.fieldproof.model.Type;
import dev.fieldproof.model.Value;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * The statistics that a manifest gives for a file that Fieldproof wrote. They cover the fields that those of its
 * original do, since an engine goes wrong only on statistics that it has.
 *
 * @param columns the file's, with ids
 */
record RowMetrics(DataFile original, List<Column> columns, List<List<Value>> rows) {
    /** For the first rows of the original, which its bounds still hold for. */
    Metrics withOriginalBounds() {
        return metrics(original.lowerBounds(), original.upperBounds());
    }

    Metrics withOwnBounds(Metadata table) {
        Comparator<Value> order = Filter::compare;
        return metrics(
                bounds(original.lowerBounds(), table, order), bounds(original.upperBounds(), table, order.reversed()));
    }

    private Metrics metrics(Map<Integer, ByteBuffer> lower, Map<Integer, ByteBuffer> upper) {
        return new Metrics(
                (long) rows.size(),
                null,
                counts(original.valueCounts(), _ -> true),
                counts(original.nullValueCounts(), Value::isNull),
                counts(original.nanValueCounts(), value -> !value.isNull() && !Filter.isOrdered(value)),
                lower,
                upper);
    }

    private Map<Integer, Long> counts(@Nullable Map<Integer, Long> covered, Predicate<Value> counted) {
        return Maps.transformValues(
                accessors(covered), field -> values(field).filter(counted).count());
    }

    private Map<Integer, ByteBuffer> bounds(
            @Nullable Map<Integer, ByteBuffer> covered, Metadata table, Comparator<Value> order) {
        Map<Integer, ByteBuffer> bounds = new HashMap<>();
        accessors(covered).forEach((id, field) -> {
            Type stored = field.column().type();
            if (stored.kind() != Type.Kind.VARIANT
                    && table.lastKnown(id)
                            .map(Field::type)
                            .filter(type -> stored.equals(type) || stored.isNarrowerThan(type))
                            .isPresent()) {
                values(field)
                        .filter(Filter::isOrdered)
                        .min(order)
                        .ifPresent(bound -> bounds.put(
                                id,
                                Conversions.toByteBuffer(
                                        Types.fromPrimitiveString(stored.toString()),
                                        StoredValues.stored(stored.kind(), bound))));
            }
        });
        return bounds;
    }

    private Map<Integer, Accessor> accessors(@Nullable Map<Integer, ?> covered) {
        Map<Integer, Accessor> accessors = new HashMap<>();
        for (int id : covered == null ? Set.<Integer>of() : covered.keySet()) {
            Accessor.toId(columns, id)
                    .filter(field -> !field.column().type().isNested())
                    .ifPresent(field -> accessors.put(id, field));
        }
        return accessors;
    }

    private Stream<Value> values(Accessor field) {
        return rows.stream().map(field::follow);
    }
}
