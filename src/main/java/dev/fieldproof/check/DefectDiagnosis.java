package dev.fieldproof.check;

import dev.fieldproof.model.Change;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Type.Kind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the known defect that a mismatch is likely to show, so that its workaround can be offered. */
record DefectDiagnosis(Mismatch mismatch, List<Change> changes) {
    /** Time travel is tried first, because its wrong answers can look like those of other defects. */
    Optional<KnownDefect> defect() {
        return Stream.concat(
                        Stream.of(KnownDefect.POLARS_TRAVEL_AFTER_CHANGE, KnownDefect.TRAVEL_AFTER_SWAP),
                        Stream.of(KnownDefect.values()))
                .filter(defect ->
                        defect.affects(mismatch.reader().name().engine().key()) && fits(defect))
                .findFirst();
    }

    private boolean fits(KnownDefect defect) {
        boolean fails = mismatch.error().isPresent();
        boolean typicalError = mismatch.error().filter(defect::gives).isPresent();
        boolean travelsOverNames = mismatch.travels()
                && changes.stream()
                        .anyMatch(change -> change instanceof Change.Dropped || change instanceof Change.Renamed);
        return switch (defect) {
            case POLARS_TRAVEL_AFTER_CHANGE -> mismatch.travels();
            case TRAVEL_AFTER_DROP -> travelsOverNames && fails;
            case TRAVEL_AFTER_SWAP -> travelsOverNames && !fails;
            case ENGINES_TRAVEL_AFTER_DROP -> travelsOverNames && mismatch.filters() && typicalError;
            case ENGINES_TRAVEL_AFTER_SWAP -> travelsOverNames && mismatch.filters();
            // These three have the same error, and a real needs the workaround that also helps the others.
            case FILTER_AFTER_INT_TO_LONG -> failsOnMetadata() && widensTo(Kind.LONG) && !widensTo(Kind.DOUBLE);
            case FILTER_AFTER_DECIMAL_WIDENING -> failsOnMetadata() && widensTo(Kind.DECIMAL) && !widensTo(Kind.DOUBLE);
            case FILTER_AFTER_REAL_TO_DOUBLE -> failsOnMetadata() && widensTo(Kind.DOUBLE);
            case FILTER_ON_OLD_FILES_AFTER_REAL_TO_DOUBLE -> typicalError && widensTo(Kind.DOUBLE);
            case STRUCT_LOSES_LAST_OLD_FIELD ->
                mismatch.inventsNull()
                        && changes.stream()
                                .anyMatch(change -> change instanceof Change.Dropped
                                        && change.field().path().names().size() > 1);
            case POLARS_STRUCT_IS_NULL ->
                fails && mismatch.filtersOn(Kind.STRUCT) && !mismatch.failsWith("PanicException");
            case POLARS_FILTER_ON_NEGATIVE_DECIMAL -> !fails && mismatch.filtersOn(Kind.DECIMAL);
            case POLARS_DEFAULT_ON_PARTITIONED, FLINK_INITIAL_DEFAULT ->
                mismatch.inventsNull()
                        && blames(field -> !field.initialDefault().isNull());
            case PYICEBERG_NULL_LIST ->
                mismatch.inventsValue() && blames(field -> field.type().isCollection());
            case PYTHON_FILTER_AFTER_WIDENING,
                    POLARS_SCAN_AFTER_DECIMAL_WIDENING,
                    POLARS_FILTER_ON_NEW_FIELD,
                    PYICEBERG_POSITION_DELETES,
                    PYICEBERG_NESTED_UUID,
                    FLINK_FILTER_ON_RARE_TYPES,
                    FLINK_DROPPED_PARTITION_FIELD,
                    FLINK_UNKNOWN_TYPE -> typicalError;
            case FLINK_FINE_TIMES ->
                !fails
                        && blames(field -> Set.of(Kind.TIME, Kind.TIMESTAMP_NS, Kind.TIMESTAMPTZ_NS)
                                .contains(field.type().kind()));
            default -> false;
        };
    }

    private boolean failsOnMetadata() {
        return !mismatch.travels()
                && mismatch.error()
                        .filter(KnownDefect.FILTER_AFTER_INT_TO_LONG::gives)
                        .isPresent();
    }

    private boolean widensTo(Kind kind) {
        return changes.stream()
                .anyMatch(change -> change instanceof Change.Retyped
                        && change.field().type().kind() == kind);
    }

    private boolean blames(Predicate<Field> test) {
        return mismatch.field().filter(test).isPresent();
    }
}
