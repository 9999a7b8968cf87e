package dev.fieldproof.engine;

import dev.fieldproof.catalog.ListingCatalog;
import dev.fieldproof.model.TableName;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** What a rehearsal asks of the engine that its source is behind. Nothing here changes anything. */
public interface SourceSession extends AutoCloseable {
    /**
     * The views that a migration concerns.
     *
     * @param queries of those that read what it changes, and of those that these or the migration read; each comes
     *     after the ones that it reads
     * @param redefinitions for each view that selects all columns, the statements that define it again as it is. It
     *     needs them after a table under it has gained or lost a column. None if they are not known, or might not run then
     * @param materialized all of the catalogs' materialized views
     * @param broken those that fail already, each with its error
     * @param untried why views that may be in use are not among these
     * @param casts of the views whose columns may have other types on the source than on a copy
     * @param notes on views that do not count
     */
    record Views(
            Map<TableName, ParsedStatement> queries,
            Map<TableName, List<String>> redefinitions,
            Set<TableName> materialized,
            Map<TableName, String> broken,
            List<Untried> untried,
            Map<TableName, Cast> casts,
            List<String> notes) {
        public static Views none(String why) {
            return new Views(Map.of(), Map.of(), Set.of(), Map.of(), List.of(), Map.of(), List.of(why));
        }
    }

    /**
     * If a view's query no longer gives the types that the view has stored, the source casts the columns. A copy of the view does not.
     *
     * @param clause says so, or why it could not be ruled out
     * @param seen false if the source failed to give the types
     */
    record Cast(String clause, boolean seen) {}

    /** @param view empty if not even its name is known */
    record Untried(Optional<TableName> view, String reason) {}

    /**
     * A query that needs no table, and gives the columns and some rows of a relation whose files cannot be copied.
     *
     * @param whole whether these are all of its rows
     * @param scannable whether a query on the relation is known to do nothing but read
     */
    record StandIn(ParsedStatement query, int rows, boolean whole, boolean scannable) {}

    ListingCatalog catalog();

    /** @param named all that a migration and its consumers' queries name */
    Views views(Set<TableName> changed, Set<TableName> named);

    /** Empty if the engine cannot describe the relation. */
    Optional<StandIn> standIn(TableName relation, int rows);

    /** @param timeout of each query */
    Simulation.Factory scan(Duration timeout);

    /** How many partitions one writer may hold open, if the engine says. */
    OptionalLong partitionLimit(String catalog);

    @Override
    void close();
}
