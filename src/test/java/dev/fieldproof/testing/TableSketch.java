package dev.fieldproof.testing;

import com.google.common.base.Ascii;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.Check;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.Contents;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Inspection;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.NameMapping;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.Schema;
import dev.fieldproof.model.StoredValues;
import dev.fieldproof.model.TableName;
import dev.fieldproof.model.Type;
import dev.fieldproof.model.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A table as plain records, which can say what no engine would write. Fields are written {@code id:path}, with
 * {@code :type} unless they are integers and {@code !} when they are required.
 */
public final class TableSketch implements Contents {
    public static final String ABC = "1:a 2:b 3:c";

    public final List<LiveFile> files = new ArrayList<>();
    public final Map<String, String> properties = new HashMap<>();
    public final List<Metadata.Transformed> partitioning = new ArrayList<>();
    public int lastColumnId;
    public int formatVersion = 2;

    private final List<Schema> schemas = new ArrayList<>();
    private final List<Metadata.Snapshot> snapshots = new ArrayList<>();
    private final Map<String, List<List<Value>>> rows = new HashMap<>();
    private NameMapping mapping = NameMapping.NONE;

    public TableSketch(String fields) {
        alter(fields);
    }

    public TableSketch alter(String fields) {
        schemas.add(new Schema(schemas.size(), fields(fields, FieldPath.ROOT)));
        schemas.getLast().fields().forEach(field -> lastColumnId = Math.max(lastColumnId, field.id()));
        return this;
    }

    public TableSketch mapNames(String fields) {
        mapping = NameMapping.of(fields(fields, FieldPath.ROOT));
        return this;
    }

    /** Commits a data file whose footer has these fields. The id 0 stands for none. */
    public TableSketch write(String footer, List<List<Value>> content) {
        return commit(new ContentFile.Data(), footer, content);
    }

    public TableSketch write(String footer) {
        return write(footer, List.of());
    }

    public TableSketch commit(ContentFile.Content kind, String footer, List<List<Value>> content) {
        int number = snapshots.size() + 1;
        OptionalInt schema = OptionalInt.of(schemas.size() - 1);
        snapshots.add(new Metadata.Snapshot(number, number, schema));
        ContentFile entry = new ContentFile(
                "f" + number,
                kind,
                "parquet",
                100,
                content.size(),
                number,
                schema,
                new ContentFile.Partition(0, List.of()),
                Map.of());
        files.add(new LiveFile(
                entry,
                new Inspection.Footer(
                        columns(fields(footer, FieldPath.ROOT)), content.size(), 100, Optional.of("etag"))));
        rows.put(entry.path(), content);
        return this;
    }

    /** Changes what the store says of the first file. */
    public TableSketch inspect(Inspection inspection) {
        files.set(0, new LiveFile(files.getFirst().entry(), inspection));
        return this;
    }

    public TableSketch retag(Optional<String> etag) {
        Inspection.Footer footer = files.getFirst().footer().orElseThrow();
        return inspect(new Inspection.Footer(footer.columns(), footer.rows(), footer.size(), etag));
    }

    public Observation observe() {
        Metadata metadata = new Metadata(
                "v" + (schemas.size() + snapshots.size()),
                "uuid",
                "s3://b/t",
                formatVersion,
                lastColumnId,
                schemas,
                schemas.size() - 1,
                List.of(new Metadata.Spec(0, List.copyOf(partitioning))),
                0,
                List.of(),
                snapshots,
                Map.of(Metadata.MAIN, (long) snapshots.size()),
                properties,
                mapping,
                new Metadata.Declared(Map.of(), Set.of(), 0));
        return new Observation(new TableName("lake", "own", "t"), metadata, files);
    }

    @Override
    public Stream<List<Value>> rows(ContentFile file) {
        return rows.get(file.path()).stream();
    }

    /** A vector's offset is the one position that it deletes. */
    @Override
    public Set<Long> deletedPositions(ContentFile file, ContentFile.DeletionVector vector) {
        return Set.of(vector.offset());
    }

    public static List<Value> row(Object... cells) {
        return Arrays.stream(cells)
                .map(cell -> cell instanceof Value value ? value : StoredValues.of(Type.Kind.LONG, cell))
                .toList();
    }

    public static Outcome.Rows result(String headings, List<List<Value>> rows) {
        return new Outcome.Rows(
                Stream.of(headings.split(", "))
                        .map(heading -> heading.split(" ", 2))
                        .map(words -> new Outcome.Heading(
                                words[0],
                                words[1],
                                Column.of(OptionalInt.empty(), words[0], Type.of(Type.Kind.UNKNOWN), false, List.of())))
                        .toList(),
                rows);
    }

    /** A check's status and message, with its notes. */
    public static String told(Check check) {
        return (Words.key(check.status()) + " " + check.fullMessage().replace("\n", " / ")).strip();
    }

    private static List<Field> fields(String text, FieldPath parent) {
        List<Field> fields = new ArrayList<>();
        for (String word : text.split(" +")) {
            String[] parts = word.replace("!", "").split(":");
            FieldPath path = FieldPath.parse(parts[1]).orElseThrow();
            if (path.parent().equals(parent)) {
                fields.add(new Field(
                        Integer.parseInt(parts[0]),
                        path,
                        type(parts.length > 2 ? parts[2] : "int"),
                        word.endsWith("!"),
                        fields.size() + 1,
                        fields(text, path),
                        parts.length > 3 ? Value.Exact.of(Long.parseLong(parts[3])) : Value.NULL,
                        Value.NULL));
            }
        }
        return fields;
    }

    private static Type type(String text) {
        String[] parts = text.split("[(,)]");
        return parts.length > 1
                ? Type.decimal(Integer.parseInt(parts[1]), Integer.parseInt(parts[2]))
                : Type.of(Type.Kind.valueOf(Ascii.toUpperCase(text)));
    }

    private static List<Column> columns(List<Field> fields) {
        return fields.stream()
                .map(field -> new Column(
                        field.id() == 0 ? OptionalInt.empty() : OptionalInt.of(field.id()),
                        field.name(),
                        field.type(),
                        field.type().kind() == Type.Kind.INT ? "int32" : "binary",
                        field.required(),
                        columns(field.children())))
                .toList();
    }
}
