package dev.fieldproof.command.audit;

import static java.util.Objects.requireNonNull;

import dev.fieldproof.catalog.Catalog;
import dev.fieldproof.catalog.ListingCatalog;
import dev.fieldproof.catalog.TableArgument;
import dev.fieldproof.catalog.TableFinder;
import dev.fieldproof.check.rule.Finding;
import dev.fieldproof.check.rule.Rules;
import dev.fieldproof.engine.Engine;
import dev.fieldproof.engine.Session;
import dev.fieldproof.model.TableName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Audits what the command line names. One table that cannot be read does not stop the others. */
public record Audit(Auditor auditor) {
    private static final int MAX_LOOKS = 3;

    /** @param engine needed only if a table is given by name */
    public List<TableAudit> of(List<TableArgument> arguments, Optional<Engine> engine) {
        Map<String, Supplier<TableAudit>> tables = new LinkedHashMap<>();
        try (Session session = engine.map(present -> present.open("audit")).orElse(null)) {
            Supplier<ListingCatalog> catalog = () -> requireNonNull(session).catalog();
            BiConsumer<TableName, Catalog.Lookup> found =
                    (name, lookup) -> tables.put(name.toString(), () -> of(name, lookup, catalog.get()));
            for (TableArgument argument : arguments) {
                switch (argument) {
                    case TableArgument.MetadataFile file -> {
                        String path = file.requireIn(auditor.store());
                        tables.put(file.path(), () -> auditor.audit(file.path(), path));
                    }
                    case TableArgument.Named named -> {
                        TableName name = engine.orElseThrow().resolve(named);
                        found.accept(name, new TableFinder(catalog.get()).find(name));
                    }
                    case TableArgument.WholeSchema all ->
                        new TableFinder(catalog.get())
                                .findAll(engine.orElseThrow().resolve(all))
                                .forEach(found);
                }
            }
            return tables.values().stream().map(Supplier::get).toList();
        }
    }

    /** Snapshots may expire while their files are read. A loss counts if the metadata is still current, or the next shows it too. */
    TableAudit of(TableName name, Catalog.Lookup first, Catalog catalog) {
        Catalog.Lookup lookup = first;
        List<String> earlier = List.of();
        for (int look = 0; look < MAX_LOOKS; look++) {
            TableAudit audit = audit(name.toString(), lookup);
            List<String> losses = audit.findings().stream()
                    .filter(Rules::mayComeFromExpiry)
                    .map(Finding::message)
                    .toList();
            Catalog.Lookup now = losses.isEmpty() || losses.equals(earlier) ? lookup : catalog.locate(name);
            if (now.equals(lookup)) {
                return audit;
            }
            earlier = losses;
            lookup = now;
        }
        return new TableAudit.Unreachable(
                name.toString(),
                "Cannot audit " + name + ": it keeps changing, and other files were gone in each of " + MAX_LOOKS
                        + " looks");
    }

    private TableAudit audit(String name, Catalog.Lookup lookup) {
        return switch (lookup) {
            case Catalog.Found(String file) -> auditor.audit(name, file);
            case Catalog.Damaged(String reason) -> auditor.damaged(name, "Trino cannot load the table: " + reason);
            case Catalog.Failed(String reason) ->
                new TableAudit.Unreachable(name, "Cannot locate " + name + ": " + reason);
            case Catalog.Absent _ ->
                new TableAudit.Unreachable(name, "Cannot audit " + name + ": it was dropped meanwhile");
        };
    }
}
