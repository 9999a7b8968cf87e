package dev.fieldproof.command.audit;

import static java.util.Objects.requireNonNull;

import dev.fieldproof.catalog.Catalog;
import dev.fieldproof.catalog.TableArgument;
import dev.fieldproof.catalog.TableFinder;
import dev.fieldproof.engine.Engine;
import dev.fieldproof.engine.Session;
import dev.fieldproof.model.TableName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Audits what the command line names. One table that cannot be read does not stop the others. */
public record Audit(Auditor auditor) {

    /** @param engine needed only if a table is given by name */
    public List<TableAudit> of(List<TableArgument> arguments, Optional<Engine> engine) {
        Map<String, Catalog.Lookup> tables = new LinkedHashMap<>();
        try (Session session = engine.map(present -> present.open("audit")).orElse(null)) {
            Supplier<TableFinder> finder =
                    () -> new TableFinder(requireNonNull(session).catalog());
            for (TableArgument argument : arguments) {
                switch (argument) {
                    case TableArgument.MetadataFile file ->
                        tables.put(file.path(), new Catalog.Found(file.requireIn(auditor.store())));
                    case TableArgument.Named named -> {
                        TableName name = engine.orElseThrow().resolve(named);
                        tables.put(name.toString(), finder.get().find(name));
                    }
                    case TableArgument.WholeSchema all ->
                        finder.get()
                                .findAll(engine.orElseThrow().resolve(all))
                                .forEach((name, lookup) -> tables.put(name.toString(), lookup));
                }
            }
        }
        return tables.entrySet().stream()
                .map(table -> audit(table.getKey(), table.getValue()))
                .toList();
    }

    private TableAudit audit(String name, Catalog.Lookup lookup) {
        return switch (lookup) {
            case Catalog.Found(String file) -> auditor.audit(name, file);
            case Catalog.Damaged(String reason) -> auditor.damaged(name, "Trino cannot load the table: " + reason);
            case Catalog.Failed(String reason) ->
                new TableAudit.Unreachable(name, "Cannot locate " + name + ": " + reason);
            case Catalog.Absent _ -> throw new IllegalStateException("The finder let an absent table through: " + name);
        };
    }
}
