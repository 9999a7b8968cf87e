package dev.fieldproof.workspace;

import com.google.common.collect.Maps;
import dev.fieldproof.command.run.RunOptions;
import dev.fieldproof.engine.trino.Catalog;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.TableName;
import dev.fieldproof.oracle.CannotCheckException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The latest observation of each table that a scenario has touched. */
public final class Tables {
    private final Workspace workspace;
    private final Map<TableName, Observation> known = new LinkedHashMap<>();
    private boolean complete;
    private Optional<TableName> last = Optional.empty();

    public Tables(Workspace workspace, RunOptions options) {
        this.workspace = workspace;
        // With the guard on, each statement is understood, so no table of the scenario's comes or changes unseen.
        this.complete = !options.allowOutsideWrites();
    }

    /** The table as it was last seen; one from outside is looked up. */
    public Optional<Observation> get(TableName name) {
        if (known.containsKey(name) || (complete && workspace.scope().holds(name))) {
            return Optional.ofNullable(known.get(name));
        }
        try {
            return observe(name);
        } catch (CannotCheckException notAnIcebergTable) {
            return Optional.empty();
        }
    }

    /** @throws CannotCheckException if Trino cannot say where the table's metadata is */
    Optional<Observation> observe(TableName name) {
        known.remove(name);
        return switch (workspace.locate(name)) {
            case Catalog.Found(String metadataFile) ->
                Optional.of(remember(workspace.observer().observe(name, metadataFile)));
            case Catalog.Absent _ -> Optional.empty();
            case Catalog.Failed(String reason) -> {
                loseTrack();
                throw new CannotCheckException(
                        "Trino cannot say where the metadata of " + name.table() + " is: " + reason);
            }
        };
    }

    /** Looks at the live objects again, for checks that must notice one that was overwritten in place. */
    public Observation recheck(Observation table) {
        return remember(workspace.observer().recheck(table));
    }

    void forget(TableName name) {
        known.remove(name);
    }

    void touch(TableName name) {
        last = Optional.of(name);
    }

    /** The table that was last written or altered, if it still exists. */
    public Optional<Observation> last() {
        return last.map(known::get);
    }

    /** Something may have changed a table unseen, such as a statement that was cancelled as it committed. */
    public void loseTrack() {
        complete = false;
    }

    public Map<String, Observation> byUuid() {
        Map<String, Observation> tables = new LinkedHashMap<>();
        known.values().forEach(table -> tables.put(table.metadata().uuid(), table));
        return tables;
    }

    /** The metadata files that are sure to be current. */
    public Map<TableName, String> certainMetadataFiles() {
        return complete ? Maps.transformValues(known, table -> table.metadata().file()) : Map.of();
    }

    private Observation remember(Observation table) {
        known.put(table.name(), table);
        return table;
    }
}
