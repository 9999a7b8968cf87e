package dev.fieldproof.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import dev.fieldproof.model.ErasedColumn;
import dev.fieldproof.model.Metadata;
import java.net.URLEncoder;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;

/** Finds an erased column in paths such as {@code email=ann/day=3}, as folders and snapshot summaries spell partitions. */
final class PartitionPaths {
    private static final Pattern TRANSFORM_SUFFIX = Pattern.compile("_(trunc(_\\d+)?|year|month|day|hour)$");
    private static final Set<String> NULLS = Set.of("null", "__HIVE_DEFAULT_PARTITION__");

    private final TableMetadata table;
    private final ErasedColumn column;
    /** The column's own names count too, because its partition spec may have been pruned. */
    private final Set<String> names;

    PartitionPaths(TableMetadata table, ErasedColumn column) {
        this.table = table;
        this.column = column;
        this.names = spellings(Stream.concat(
                column.names().stream().map(path -> String.join(".", path.names())),
                fields(table.specs()).filter(this::revealsValues).map(PartitionField::name)));
    }

    /** @param specId that of the file, which may use one of the names for another column */
    boolean inFolderOf(String file, int specId) {
        return inPath(
                file.substring(0, file.lastIndexOf('/') + 1),
                fields(Stream.ofNullable(table.spec(specId)).toList()));
    }

    boolean inSummaryOf(Snapshot snapshot) {
        // A new column may have taken the name. That is certain only once the erased column's specs are gone.
        Integer schemaId = snapshot.schemaId();
        org.apache.iceberg.Schema schema =
                schemaId == null ? null : table.schemasById().get(schemaId);
        boolean isNewer = schema != null
                && Collections.disjoint(schema.idToName().keySet(), column.ids())
                && fields(table.specs()).noneMatch(this::revealsValues);
        return requireNonNullElse(snapshot.summary(), Map.<String, String>of()).keySet().stream()
                .filter(key -> key.startsWith(SnapshotSummary.CHANGED_PARTITION_PREFIX))
                .anyMatch(key -> inPath(
                        key.substring(SnapshotSummary.CHANGED_PARTITION_PREFIX.length()),
                        fields(isNewer ? table.specs() : List.of())));
    }

    /** @param inUse the partition fields after which the path may be named */
    private boolean inPath(String path, Stream<PartitionField> inUse) {
        Set<String> others = spellings(inUse.filter(not(this::revealsValues)).map(PartitionField::name));
        for (String folder : Splitter.on('/').split(path)) {
            int equals = folder.indexOf('=');
            String name = folder.substring(0, Math.max(0, equals)).toLowerCase(Locale.ROOT);
            if (equals > 0
                    && !NULLS.contains(folder.substring(equals + 1))
                    && !others.contains(name)
                    && (names.contains(name)
                            || names.contains(TRANSFORM_SUFFIX.matcher(name).replaceFirst("")))) {
                return true;
            }
        }
        return false;
    }

    private boolean revealsValues(PartitionField field) {
        return column.isRevealedBy(
                new Metadata.Transformed(field.sourceId(), field.transform().toString()));
    }

    private static Stream<PartitionField> fields(List<PartitionSpec> specs) {
        return specs.stream().flatMap(spec -> spec.fields().stream());
    }

    private static Set<String> spellings(Stream<String> names) {
        return names.flatMap(name -> Stream.of(name, URLEncoder.encode(name, UTF_8)))
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(toSet());
    }
}
