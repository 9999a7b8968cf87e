package dev.fieldproof.run;

import com.google.common.collect.Maps;
import dev.fieldproof.table.Observation;
import dev.fieldproof.table.TableName;
import dev.fieldproof.trino.Catalog;
import dev.fieldproof.verify.CannotCheckException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The latest observation of each table that a scenario has touched. */
final class Tables {
    private final Sandbox sandbox;
    private final Map<TableName, Observation> known = new LinkedHashMap<>();
    private boolean complete;
    private Optional<TableName> last = Optional.empty();

    Tables(Sandbox sandbox, RunOptions options) {
        this.sandbox = sandbox;
        // With the guard on, each statement is understood, so no table of the scenario's comes or changes unseen.
        this.complete = !options.allowOutsideWrites();
    }

    /** The table as it was last seen; one from outside is looked up. */
    Optional<Observation> get(TableName name) {
        if (known.containsKey(name) || (complete && sandbox.territory().holds(name))) {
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
        return switch (sandbox.locate(name)) {
            case Catalog.Found(String metadataFile) ->
                Optional.of(remember(sandbox.observer().observe(name, metadataFile)));
            case Catalog.Absent _ -> Optional.empty();
            case Catalog.Failed(String reason) -> {
                loseTrack();
                throw new CannotCheckException(
                        "Trino cannot say where the metadata of " + name.table() + " is: " + reason);
            }
        };
    }

    /** Looks at the live objects again, for checks that must notice one that was overwritten in place. */
    Observation recheck(Observation table) {
        return remember(sandbox.observer().recheck(table));
    }

    void forget(TableName name) {
        known.remove(name);
    }

    void touch(TableName name) {
        last = Optional.of(name);
    }

    /** The table that was last written or altered, if it still exists. */
    Optional<Observation> last() {
        return last.map(known::get);
    }

    /** Something may have changed a table unseen, such as a statement that was cancelled as it committed. */
    void loseTrack() {
        complete = false;
    }

    Map<String, Observation> byUuid() {
        Map<String, Observation> tables = new LinkedHashMap<>();
        known.values().forEach(table -> tables.put(table.metadata().uuid(), table));
        return tables;
    }

    /** The metadata files that are sure to be current. */
    Map<TableName, String> certainMetadataFiles() {
        return complete ? Maps.transformValues(known, table -> table.metadata().file()) : Map.of();
    }

    private Observation remember(Observation table) {
        known.put(table.name(), table);
        return table;
    }
}
