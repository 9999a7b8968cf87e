package dev.fieldproof.command.audit;

import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.Progress;
import dev.fieldproof.catalog.TableArgument;
import dev.fieldproof.catalog.TableFinder;
import dev.fieldproof.engine.trino.Catalog;
import dev.fieldproof.engine.trino.TrinoSession;
import dev.fieldproof.model.TableName;
import dev.fieldproof.storage.ObjectStore;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Audits what the command line names. One table that cannot be read does not stop the others. */
public final class Audit {
    private static final Pattern DAMAGE = Pattern.compile("ICEBERG_MISSING_METADATA|ICEBERG_INVALID_METADATA");

    private final ObjectStore store;
    private final Auditor auditor;

    public Audit(ObjectStore store, AuditOptions options, Progress progress) {
        this.store = store;
        this.auditor = new Auditor(store, options, progress);
    }

    /** @param trino needed only if a table is given by name */
    public List<TableAudit> of(List<TableArgument> arguments, Optional<Endpoint> trino) {
        Map<String, Catalog.Lookup> tables = new LinkedHashMap<>();
        Optional<TrinoSession> session = trino.map(endpoint -> TrinoSession.open(endpoint, "audit"));
        try {
            for (TableArgument argument : arguments) {
                switch (argument) {
                    case TableArgument.MetadataFile file ->
                        tables.put(file.path(), new Catalog.Found(file.requireIn(store)));
                    case TableArgument.Named named -> {
                        TableName name = named.in(trino.orElseThrow());
                        tables.put(name.toString(), new TableFinder(session.orElseThrow()).find(name));
                    }
                    case TableArgument.WholeSchema all ->
                        new TableFinder(session.orElseThrow())
                                .findAll(
                                        all.catalog().orElse(trino.orElseThrow().catalog()), all.schema())
                                .forEach((name, lookup) -> tables.put(name.toString(), lookup));
                }
            }
        } finally {
            session.ifPresent(TrinoSession::close);
        }
        return tables.entrySet().stream()
                .map(table -> audit(table.getKey(), table.getValue()))
                .toList();
    }

    private TableAudit audit(String name, Catalog.Lookup lookup) {
        return switch (lookup) {
            case Catalog.Found(String file) -> auditor.audit(name, file);
            case Catalog.Failed(String reason)
            when DAMAGE.matcher(reason).lookingAt() -> auditor.damaged(name, "Trino cannot load the table: " + reason);
            case Catalog.Failed(String reason) ->
                new TableAudit.Unreachable(name, "Cannot locate " + name + ": " + reason);
            case Catalog.Absent _ -> throw new IllegalStateException("The finder let an absent table through: " + name);
        };
    }
}
