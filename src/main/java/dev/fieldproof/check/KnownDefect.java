package dev.fieldproof.check;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The registry of places where an engine departs from the Iceberg spec by mistake. {@code docs/defects.md} lists the same entries.
 * A known defect explains a failure and never decides whether a check fails.
 */
public enum KnownDefect {
    NESTED_EQUALITY_KEY(
            List.of(Affected.TRINO_483),
            "a scan loses rows while an equality delete has a field of a struct as its key",
            Texts.OTHER_ENGINE),
    INFINITE_PARTITION_VALUE(
            List.of(Affected.TRINO),
            "a write stores infinity and negative zero in a partition column as 0.0",
            "do not partition by the column"),
    NEGATIVE_ZERO_PARTITION_VALUE(
            List.of(Affected.TRINO),
            "a write stores -0.0 in a partition column as 0.0",
            "do not partition by the column"),
    FILTER_FINDS_NAN_PARTITION(
            List.of(Affected.TRINO),
            "a filter on a partition column also finds the partition of NaN",
            Texts.EXPRESSION),
    ORC_NULL_STRUCT_IS_NOT_COUNTED(
            List.of(Affected.SPARK_4),
            "a write to ORC counts no NULL for the fields of a NULL struct, so IS NULL loses rows",
            Texts.EXPRESSION),
    ORC_TIMESTAMPS_BEFORE_1970(
            List.of(Affected.TRINO, Affected.SPARK_4),
            "some times before 1970 move by a second in ORC files",
            "keep such values in Parquet"),
    AVRO_FILTER_FINDS_NULL_PARTITION(
            List.of(Affected.TRINO),
            "a filter on partitioned Avro files also finds the NULL partition",
            Texts.EXPRESSION),
    AVRO_FILTER_BEFORE_1970(
            List.of(Affected.TRINO),
            "a filter for times before 1970 also finds the next partition of Avro files",
            Texts.EXPRESSION),
    IMPORT_EMPTY_REQUIRED_LIST(
            List.of(Affected.TRINO),
            "add_files takes an empty list for a NULL",
            "let the column allow NULL",
            "Failed to add files: NULL value"),
    VARIANT_IN_NULL_MAP(
            List.of(Affected.TRINO_483),
            "a scan fails on a NULL map whose values hold a variant",
            "keep JSON in a varchar there",
            Texts.BROKEN_BLOCK),
    VARIANT_AFTER_NULL_STRUCT(
            List.of(Affected.TRINO_483),
            "a variant that is nested two levels deep can read as NULL",
            Texts.OTHER_ENGINE),
    MAP_VALUE_LOSES_LAST_OLD_FIELD(
            List.of(Affected.TRINO_483),
            "a map cannot be read from files that hold none of its values' present fields",
            Texts.KEEP_A_FIELD,
            Texts.BROKEN_BLOCK),
    LIST_ELEMENT_LOSES_LAST_OLD_FIELD(
            List.of(Affected.TRINO),
            "a list reads as NULL from files that hold none of its elements' present fields",
            Texts.KEEP_A_FIELD,
            Texts.BROKEN_BLOCK),
    STRUCT_LOSES_LAST_OLD_FIELD(
            List.of(Affected.TRINO),
            "a struct reads as NULL from files that hold none of its present fields",
            Texts.KEEP_A_FIELD,
            Texts.BROKEN_BLOCK,
            "trinodb/trino#15822"),
    FILTER_AFTER_INT_TO_LONG(
            List.of(Affected.TRINO_476),
            "filters on an integer that was widened fail until the next write",
            Texts.INSERT,
            "Error processing metadata"),
    FILTER_AFTER_DECIMAL_WIDENING(
            List.of(Affected.TRINO_483),
            "filters on a decimal that was widened past 18 digits fail until the next write",
            Texts.INSERT,
            "Error processing metadata.*(Int128|ClassCastException)"),
    FILTER_AFTER_REAL_TO_DOUBLE(
            List.of(Affected.TRINO),
            "filters on a real that was widened to double fail while files hold it as float",
            Texts.REWRITE,
            "Error processing metadata.*(Float|Integer|Long|ClassCastException)",
            "trinodb/trino#15650"),
    FILTER_ON_OLD_FILES_AFTER_REAL_TO_DOUBLE(
            List.of(Affected.TRINO),
            "filters on a real that was widened to double fail on the old Parquet files",
            Texts.REWRITE,
            "Corrupted statistics"),
    TRAVEL_AFTER_WIDENING_PARTITION(
            List.of(Affected.TRINO_483),
            "time travel to before a partition column was widened fails",
            "roll back to read such a snapshot"),
    SPARK_TRAVEL_AFTER_WIDENING_PARTITION(
            List.of(Affected.SPARK),
            "time travel fails if it selects a partition column that was widened since",
            "leave the column out, or read the snapshot with Iceberg Java"),
    DROPPED_PARTITION_SOURCE(
            List.of(Affected.TRINO_483),
            "every query fails after a former partition source is dropped",
            Texts.KEEP_THE_COLUMN,
            "Error processing metadata|CharSequence\\.length"),
    SPARK_TRAVEL_AFTER_DROPPING_PARTITION_SOURCE(
            List.of(Affected.SPARK_4),
            "time travel fails to before a former partition source of decimals was dropped",
            Texts.KEEP_THE_COLUMN,
            "cannot be cast"),
    ORC_NESTED_PARTITION_SOURCE(
            List.of(Affected.SPARK_4, Affected.ICEBERG_JAVA),
            "a partition column inside a struct cannot be read alone from ORC files",
            "partition by a top-level column",
            "Missing ORC reader"),
    NULL_STRUCT_WITH_PARTITION_SOURCE(
            List.of(Affected.SPARK_4, Affected.ICEBERG_JAVA),
            "a NULL struct that holds a partition column reads as a struct of NULLs",
            "partition by a top-level column"),
    DEFAULT_NAN(
            List.of(Affected.TRINO_483),
            "a default of NaN makes the table unreadable",
            "add the column without that default",
            "Cannot parse default"),
    BRANCH_AFTER_RENAME(
            List.of(Affected.TRINO_483),
            "a branch is read under the schema of its last snapshot",
            "use the old names on that branch",
            "",
            "trinodb/trino#30970"),
    OPTIMIZE_AFTER_REPARTITIONING(
            List.of(Affected.TRINO_483),
            "optimize with a WHERE clause fails once the table has files of two partitionings",
            "run optimize without the WHERE clause",
            "not able to handle provided WHERE expression",
            "trinodb/trino#15697"),
    TRAVEL_AFTER_DROP(
            List.of(Affected.TRINO),
            "time travel fails with a filter on a column that was dropped or renamed since",
            Texts.EXPRESSION,
            "Invalid metadata file",
            "trinodb/trino#23601"),
    TRAVEL_AFTER_SWAP(
            List.of(Affected.TRINO),
            "time travel with a filter loses rows if another column had the name",
            Texts.EXPRESSION,
            "",
            "trinodb/trino#23601"),
    ENGINES_TRAVEL_AFTER_DROP(
            List.of(Affected.SPARK, Affected.ICEBERG_JAVA, Affected.PYICEBERG),
            "time travel fails with a filter on a column that was dropped or renamed since",
            "read the snapshot whole, and filter the rows afterwards",
            "(Cannot|Could not) find field"),
    ENGINES_TRAVEL_AFTER_SWAP(
            List.of(Affected.SPARK, Affected.ICEBERG_JAVA, Affected.PYICEBERG),
            "time travel with a filter loses rows if another column had the name",
            "read the snapshot whole, and filter the rows afterwards",
            "Invalid value for conversion|Cannot convert \\w+ into"),
    POLARS_TRAVEL_AFTER_CHANGE(
            List.of(Affected.POLARS),
            "an old snapshot is read under the present schema",
            "read it with PyIceberg, whose scan has to_polars()"),
    ORC_DATES_BEFORE_1582(
            List.of(Affected.SPARK, Affected.ICEBERG_JAVA),
            "dates before 1582 move by days in ORC files that Trino wrote",
            "keep such values in Parquet"),
    POLARS_IMPORTED_FILES(
            List.of(Affected.POLARS), "files without field ids cannot be read", Texts.REWRITE, "PARQUET:field_id"),
    ICEBERG_JAVA_IMPORTED_FILES(
            List.of(Affected.ICEBERG_JAVA), "files without field ids are read by position", Texts.REWRITE),
    PYTHON_FILTER_AFTER_WIDENING(
            List.of(Affected.PYICEBERG, Affected.POLARS),
            "filters on a widened column fail while any file has the narrow type",
            Texts.REWRITE,
            "unpack requires a buffer"),
    POLARS_SCAN_AFTER_DECIMAL_WIDENING(
            List.of(Affected.POLARS),
            "files that hold a narrower decimal cannot be read",
            Texts.REWRITE,
            "data type mismatch for column"),
    POLARS_STRUCT_IS_NULL(
            List.of(Affected.POLARS),
            "a filter on a struct fails while files lack it or one of its fields",
            Texts.REWRITE),
    POLARS_FILTER_ON_NEW_FIELD(
            List.of(Affected.POLARS),
            "a filter on a field of a struct fails while files lack the field",
            Texts.REWRITE,
            "invalid series dtype"),
    POLARS_FILTER_ON_NEW_FLOAT_PARTITION(
            List.of(Affected.POLARS),
            "a filter fails on a floating-point column that has become a partition column",
            Texts.REWRITE,
            "can't broadcast"),
    POLARS_FILTER_ON_NEGATIVE_DECIMAL(
            List.of(Affected.POLARS), "a filter skips files in which a decimal is negative", "filter with PyIceberg"),
    PYTHON_DOUBLE_PARTITION(
            List.of(Affected.PYICEBERG, Affected.POLARS),
            "a filter loses the rows of a double partition that is no exact float",
            "filter after the scan"),
    PYTHON_ORC_TIMESTAMP_WITH_ZONE(
            List.of(Affected.PYICEBERG, Affected.POLARS),
            "a timestamp with a zone cannot be read from ORC files in format version 3",
            "keep such values in Parquet",
            "Unsupported schema projection from timestamp"),
    POLARS_DEFAULT_ON_PARTITIONED(
            List.of(Affected.POLARS), "the default of a partition column reads as NULL", Texts.REWRITE),
    PYICEBERG_POSITION_DELETES(
            List.of(Affected.PYICEBERG),
            "the position deletes that Trino writes cannot be read",
            "run optimize after each DELETE, UPDATE or MERGE",
            "DeltaLengthByteArrayDecoder"),
    PYICEBERG_NULL_LIST(
            List.of(Affected.PYICEBERG),
            "a NULL list or map of structs reads as an empty one",
            "read the column with Polars"),
    PYICEBERG_NESTED_UUID(
            List.of(Affected.PYICEBERG),
            "with a uuid inside a list, a scan that finds no rows fails",
            "read such a table with Polars",
            "ArrowNotImplementedError: extension"),
    PYTHON_RARE_VALUES(
            List.of(Affected.PYICEBERG, Affected.POLARS),
            "a filter on infinity or on a time finds wrong rows, and a uuid in ORC files cannot be read",
            "filter after the scan, and keep uuids in Parquet",
            "Cannot promote an binary to uuid"),
    PYICEBERG_WRITES_VERSION_3(
            List.of(Affected.PYICEBERG),
            "no write to a table of format version 3 succeeds",
            "keep the table at format version 2",
            "Cannot write manifest for table version: 3"),
    PYICEBERG_UPSERT_AFTER_ADD_COLUMN(
            List.of(Affected.PYICEBERG),
            "after a column is added, an upsert needs the old columns until the next write, and the new ones from then on",
            "pause the writer, add the column, write a row, and resume with the new column",
            "field names are not matching",
            "apache/iceberg-python#3105"),
    STREAMS_AFTER_WIDENING(
            List.of(Affected.SPARK_4, Affected.FLINK),
            "a running stream fails on the first file that is written after an integer or a real is widened",
            "stop the stream before the change, and start it again afterwards",
            "class java.lang.(Long|Double) cannot be cast"),
    FLINK_INITIAL_DEFAULT(
            List.of(Affected.FLINK), "the default of an added column reads as NULL in older rows", Texts.REWRITE),
    FLINK_FILTER_ON_RARE_TYPES(
            List.of(Affected.FLINK),
            "a filter on a list, a map, a variant or a uuid fails",
            "write the condition as IF(condition, 1, 0) = 1, which is not pushed down",
            "Cannot cast org\\.apache|conversion to type uuid"),
    FLINK_FINE_TIMES(
            List.of(Affected.FLINK),
            "a time of day loses its microseconds, and a filter loses the nanoseconds of its bound",
            "keep such values in a timestamp(6)"),
    FLINK_DROPPED_PARTITION_FIELD(
            List.of(Affected.FLINK),
            "a table of format version 1 cannot be read once it has stopped being partitioned and is written to",
            "upgrade to format version 2 before the change",
            "Invalid partition data from content file"),
    FLINK_UNKNOWN_TYPE(
            List.of(Affected.FLINK),
            "a table cannot be read if it has a column of type unknown, or if a former partition column was dropped",
            Texts.KEEP_THE_COLUMN,
            "null type is reserved|Type: unknown is not supported");

    /** An engine, with the versions in which a defect was seen. */
    private enum Affected {
        TRINO("trino", "Trino 476 and 483"),
        TRINO_483("trino", "Trino 483"),
        TRINO_476("trino", "Trino 476"),
        SPARK("spark", "Spark 3.5 and 4.1"),
        SPARK_4("spark", "Spark 4.1"),
        FLINK("flink", "Flink 2.1"),
        ICEBERG_JAVA("iceberg_java", "Iceberg Java 1.12"),
        PYICEBERG("pyiceberg", "PyIceberg 0.11"),
        POLARS("polars", "Polars 1.44");

        private final String engine;
        private final String versions;

        Affected(String engine, String versions) {
            this.engine = engine;
            this.versions = versions;
        }
    }

    /** The texts that several entries share. */
    private static final class Texts {
        static final String REWRITE = "rewrite the files, as with UPDATE and then optimize";
        static final String OTHER_ENGINE = "read the table with another engine, and do not rewrite it with Trino";
        static final String EXPRESSION = "filter on an expression that is not pushed down, such as x + 0";
        static final String INSERT =
                "insert at least one row right after the change (an empty INSERT, ANALYZE and an optimize with"
                        + " nothing to do are not enough)";
        static final String KEEP_A_FIELD =
                "rewrite the rows before the last old field is dropped; once it is dropped, read the table with"
                        + " another engine, and do not rewrite it with Trino";
        static final String KEEP_THE_COLUMN = "keep the column, and rename it to say that it is unused";
        static final String BROKEN_BLOCK =
                "length of field blocks differ|Invalid position|keyBlock and valueBlock|MALFORMED_RESULT";
    }

    private final ImmutableList<Affected> affected;
    private final String symptom;
    private final String workaround;
    private final String error;
    private final String link;

    KnownDefect(List<Affected> affected, String symptom, String workaround) {
        this(affected, symptom, workaround, "");
    }

    KnownDefect(List<Affected> affected, String symptom, String workaround, String error) {
        this(affected, symptom, workaround, error, "docs/defects.md");
    }

    /** @param error a regular expression for the engine's own error message, if the defect has a typical one */
    KnownDefect(List<Affected> affected, String symptom, String workaround, String error, String link) {
        this.affected = ImmutableList.copyOf(affected);
        this.symptom = symptom;
        this.workaround = workaround;
        this.error = error;
        this.link = link;
    }

    /** Also the name of its scenario in {@code scenarios/defects}, if it has one. */
    public String id() {
        return Words.key(this).replace('_', '-');
    }

    public boolean affects(String engineKey) {
        return affected.stream().anyMatch(entry -> entry.engine.equals(engineKey));
    }

    /** Such as "Trino 476 and 483". */
    public String versions() {
        return affected.stream().map(entry -> entry.versions).collect(joining(", "));
    }

    public String symptom() {
        return symptom;
    }

    public String workaround() {
        return workaround;
    }

    /** The engine's own issue if there is one, and otherwise Fieldproof's page. */
    public String link() {
        return link;
    }

    /** Whether the engine's error is the one that is typical of this defect. */
    public boolean gives(Outcome.Refused refused) {
        return !error.isEmpty()
                && Pattern.compile(error).matcher(refused.describe()).find();
    }

    /** The one whose typical error a writer or a stream of this engine gives. */
    public static Optional<KnownDefect> ofWorkload(String engineKey, Outcome.Refused error) {
        return giving(
                error,
                Stream.of(PYICEBERG_WRITES_VERSION_3, PYICEBERG_UPSERT_AFTER_ADD_COLUMN, STREAMS_AFTER_WIDENING)
                        .filter(defect -> defect.affects(engineKey)));
    }

    /** The one whose typical error Trino gives when it cannot load a table at all. */
    public static Optional<KnownDefect> ofUnloadable(Outcome.Refused error) {
        return giving(error, Stream.of(DEFAULT_NAN, DROPPED_PARTITION_SOURCE));
    }

    /** The one whose typical error Trino gives to a consumer's statement after this change. */
    public static Optional<KnownDefect> ofQueryAfter(Intent change, Outcome.Refused error) {
        return giving(
                error, change instanceof Intent.Configure ? Stream.of(OPTIMIZE_AFTER_REPARTITIONING) : Stream.of());
    }

    private static Optional<KnownDefect> giving(Outcome.Refused error, Stream<KnownDefect> candidates) {
        return candidates.filter(defect -> defect.gives(error)).findFirst();
    }

    /** Follows "This is a". */
    public String advice() {
        return "known defect (" + link + "): " + symptom + "; " + workaround;
    }
}
