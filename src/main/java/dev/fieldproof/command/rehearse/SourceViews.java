package dev.fieldproof.command.rehearse;

import static java.util.stream.Collectors.joining;

import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.engine.trino.ReferencedTables;
import dev.fieldproof.engine.trino.Sql;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the source has around the table, as far as the rehearsal needs it.
 *
 * @param views those that read the table, each after the ones that it reads
 * @param standIns for each other relation that is read, a query with its columns and no rows
 * @param notes what could not be had
 */
public record SourceViews(
        Map<TableName, ReferencedTables> views, Map<TableName, ReferencedTables> standIns, List<String> notes) {
    static final SourceViews UNKNOWN = new SourceViews(
            Map.of(), Map.of(), List.of("No view was tried: a metadata file does not name the views on its table."));

    /** Only asks. No statement here reads a row or changes anything. */
    static SourceViews read(TrinoSession source, TableName table, List<ReferencedTables> statements) {
        List<String> notes = new ArrayList<>();
        Map<TableName, ReferencedTables> views = new ViewFinder(source, notes::add).on(table);
        Map<TableName, ReferencedTables> standIns = new LinkedHashMap<>();
        Stream.concat(views.values().stream(), statements.stream())
                .flatMap(statement -> statement.read().stream())
                .distinct()
                .filter(other -> !owner(other).equals(table) && !views.containsKey(other))
                .forEach(other -> standIn(source, other).ifPresent(query -> standIns.put(other, query)));
        return new SourceViews(views, standIns, notes);
    }

    /** The table itself, for a name such as {@code orders$files}. */
    static TableName owner(TableName name) {
        return new TableName(name.catalog(), name.schema(), name.table().replaceFirst("\\$\\w+$", ""));
    }

    /** Without one, whatever reads the relation fails on the copy, and is reported there. */
    private static Optional<ReferencedTables> standIn(TrinoSession source, TableName relation) {
        if (!(source.execute("DESCRIBE " + Sql.name(relation)) instanceof Outcome.Rows columns)) {
            return Optional.empty();
        }
        String query = columns.rows().stream()
                .map(column -> "CAST(NULL AS " + column.get(1).text() + ") AS "
                        + Sql.identifier(column.getFirst().text()))
                .collect(joining(", ", "SELECT ", " WHERE false"));
        try {
            return Optional.of(ReferencedTables.of(query, Migration.beside(relation)));
        } catch (SyntaxException typeOfANewerTrino) {
            return Optional.empty();
        }
    }
}
