package dev.fieldproof.engine;

import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.UsageException;
import dev.fieldproof.catalog.ListingCatalog;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A rehearsal's source whose tables are found in their catalog itself.
 *
 * @param engine the one that can still be asked for views and rows, if the target has one
 */
public record CatalogSource(ListingCatalog catalog, Optional<SourceSession> engine) implements SourceSession {
    @Override
    public Views views(Set<TableName> changed, Set<TableName> named) {
        return engine.map(present -> present.views(changed, named)).orElseGet(() -> untriedViews(changed));
    }

    private Views untriedViews(Set<TableName> changed) {
        List<String> schemas = catalog.schemas(catalog.catalogs().getFirst());
        List<Untried> untried = changed.stream()
                .map(TableName::namespace)
                .distinct()
                .filter(schema -> catalog.catalogs().contains(schema.catalog()) && schemas.contains(schema.schema()))
                .flatMap(this::viewsIn)
                .toList();
        return new Views(
                Map.of(),
                Map.of(),
                Set.of(),
                Map.of(),
                untried,
                Map.of(),
                List.of("No view was tried: that takes the --url of the source's Trino."));
    }

    private Stream<Untried> viewsIn(Namespace schema) {
        try {
            return catalog.views(schema).stream()
                    .map(view -> new Untried(
                            Optional.of(view),
                            view + " may be a view, which cannot be read without the --url of its Trino"));
        } catch (EnvironmentException e) {
            return Stream.of(
                    new Untried(Optional.empty(), "the source would not list its views (" + e.getMessage() + ")"));
        }
    }

    @Override
    public Optional<StandIn> standIn(TableName relation, int rows) {
        return engine.flatMap(present -> present.standIn(relation, rows));
    }

    @Override
    public Simulation.Factory scan(Duration timeout) {
        return engine.orElseThrow(() ->
                        new UsageException("Cannot use --scan-source with a catalog alone: there is no engine to ask"))
                .scan(timeout);
    }

    @Override
    public OptionalLong partitionLimit(String name) {
        return engine.map(present -> present.partitionLimit(name)).orElse(OptionalLong.empty());
    }

    @Override
    public void close() {
        engine.ifPresent(SourceSession::close);
    }
}
