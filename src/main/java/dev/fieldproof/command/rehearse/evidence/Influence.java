package dev.fieldproof.command.rehearse.evidence;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.fieldproof.command.rehearse.values.Reshaping;
import dev.fieldproof.command.rehearse.values.ValueLedger;
import dev.fieldproof.engine.ColumnUse;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.ColumnPair;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Type;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A way in which a migration can change the result of a view, a query or a job. */
enum Influence {
    /** Rows have come or gone, or a column that it reads has other values. */
    ROWS,
    /** Some of those rows were removed or changed, which the migration must declare. */
    DECLARABLE_ROWS,
    /** Only columns that it does not read have other values. */
    UNREAD_VALUES,
    /** A view beneath it has another query. */
    DEFINITION,
    /** A name or a position in it may stand for another column. */
    MEANING,
    /** A column that it uses has another type. */
    TYPE,
    /** A column that it uses has a type with more digits. */
    WIDENING,
    /** A {@code *} in it stands for fewer columns, or for columns in another order. */
    WILDCARD,
    /** A column of a table that it writes to no longer takes NULL. */
    NOT_NULL;

    /** Those that can change the result although the rows are the same. */
    static final ImmutableSet<Influence> BESIDE_ROWS =
            Sets.immutableEnumSet(DEFINITION, MEANING, TYPE, WIDENING, WILDCARD);

    /** Of what happened to the rows of a table that the SQL reads. */
    static Set<Influence> ofRows(ColumnUse use, ValueLedger.Effect effect) {
        if (!effect.changesRows()) {
            return Set.of();
        }
        if (effect.columns().isPresent() && effect.columns().get().stream().noneMatch(use::mayRead)) {
            return Set.of(UNREAD_VALUES);
        }
        return effect.losesData() ? Set.of(ROWS, DECLARABLE_ROWS) : Set.of(ROWS);
    }

    /** Of what happened to the columns of a table that the SQL only reads. */
    static Set<Influence> ofColumnsRead(ColumnUse use, Reshaping shape) {
        return ofColumns(use, shape, Set.of(ColumnUse.Unnamed.READS_BY_POSITION));
    }

    /** The same for a table that it writes to. */
    static Set<Influence> ofColumnsWritten(ColumnUse use, Reshaping shape) {
        Set<Influence> found = ofColumns(
                use, shape, Set.of(ColumnUse.Unnamed.READS_BY_POSITION, ColumnUse.Unnamed.WRITES_BY_POSITION));
        if (shape.kept().stream()
                .anyMatch(pair -> pair.after().column().required()
                        && !pair.before().column().required())) {
            found.add(NOT_NULL);
        }
        return found;
    }

    /** @param positional the uses by which the order of this table's columns matters */
    private static Set<Influence> ofColumns(ColumnUse use, Reshaping shape, Set<ColumnUse.Unnamed> positional) {
        Set<Influence> found = EnumSet.noneOf(Influence.class);
        boolean byPosition = !Collections.disjoint(use.unnamed(), positional);
        if (!Collections.disjoint(use.capturable(), shape.names())
                || shape.reused().stream().anyMatch(use::mayRead)
                || shape.moved().stream().anyMatch(field -> byPosition || usesEnclosingValue(use, field))) {
            found.add(MEANING);
        }
        if (use.unnamed().contains(ColumnUse.Unnamed.ALL_COLUMNS)
                && !shape.moved().isEmpty()) {
            found.add(WILDCARD);
        }
        for (ColumnPair pair : shape.kept()) {
            Column before = pair.before().column();
            Column after = pair.after().column();
            if (pair.isRetyped() && (byPosition || use.mayRead(pair.name()))) {
                // A real has other digits as a double.
                boolean widened =
                        before.type().kind() != Type.Kind.FLOAT && before.type().isNarrowerThan(after.type());
                found.add(widened ? WIDENING : TYPE);
            }
        }
        return found;
    }

    /** A struct that is used whole can be cast by position, as a view does to give it the type that the view has stored. */
    private static boolean usesEnclosingValue(ColumnUse use, FieldPath field) {
        List<String> enclosing = field.parent().names();
        return !Collections.disjoint(use.wholeValues(), enclosing)
                || (!enclosing.isEmpty() && use.unnamed().contains(ColumnUse.Unnamed.ALL_COLUMNS));
    }
}
