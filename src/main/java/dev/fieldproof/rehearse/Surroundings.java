package dev.fieldproof.rehearse;

import static java.util.stream.Collectors.joining;

import dev.fieldproof.sql.Mentions;
import dev.fieldproof.sql.Sql;
import dev.fieldproof.sql.SyntaxException;
import dev.fieldproof.table.TableName;
import dev.fieldproof.trino.Outcome;
import dev.fieldproof.trino.TrinoSession;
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
record Surroundings(Map<TableName, Mentions> views, Map<TableName, Mentions> standIns, List<String> notes) {
    static final Surroundings UNKNOWN = new Surroundings(
            Map.of(), Map.of(), List.of("No view was tried: a metadata file does not name the views on its table."));

    /** Only asks. No statement here reads a row or changes anything. */
    static Surroundings read(TrinoSession source, TableName table, List<Mentions> statements) {
        List<String> notes = new ArrayList<>();
        Map<TableName, Mentions> views = new ViewFinder(source, notes::add).on(table);
        Map<TableName, Mentions> standIns = new LinkedHashMap<>();
        Stream.concat(views.values().stream(), statements.stream())
                .flatMap(statement -> statement.read().stream())
                .distinct()
                .filter(other -> !owner(other).equals(table) && !views.containsKey(other))
                .forEach(other -> standIn(source, other).ifPresent(query -> standIns.put(other, query)));
        return new Surroundings(views, standIns, notes);
    }

    /** The table itself, for a name such as {@code orders$files}. */
    static TableName owner(TableName name) {
        return new TableName(name.catalog(), name.schema(), name.table().replaceFirst("\\$\\w+$", ""));
    }

    /** Without one, whatever reads the relation fails on the copy, and is reported there. */
    private static Optional<Mentions> standIn(TrinoSession source, TableName relation) {
        if (!(source.execute("DESCRIBE " + Sql.name(relation)) instanceof Outcome.Rows columns)) {
            return Optional.empty();
        }
        String query = columns.rows().stream()
                .map(column -> "CAST(NULL AS " + column.get(1).text() + ") AS "
                        + Sql.identifier(column.getFirst().text()))
                .collect(joining(", ", "SELECT ", " WHERE false"));
        try {
            return Optional.of(Mentions.of(query, Plan.beside(relation)));
        } catch (SyntaxException typeOfANewerTrino) {
            return Optional.empty();
        }
    }
}
