package dev.fieldproof.command.rehearse.plan;

import com.google.common.collect.Sets;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Progress;
import dev.fieldproof.base.UsageException;
import dev.fieldproof.base.Words;
import dev.fieldproof.catalog.Catalog;
import dev.fieldproof.catalog.ListingCatalog;
import dev.fieldproof.engine.SourceSession;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.text.InvalidInputException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All that a migration changes or reads, and the views on it, as it was read from the source. */
public final class SourceLake {
    public static final int MAX_RELATIONS = 500;

    private final Map<TableName, SourceTable> tables = new LinkedHashMap<>();
    private final Map<TableName, SourceSession.StandIn> standIns = new LinkedHashMap<>();
    private final Map<TableName, String> unavailable = new HashMap<>();
    private final Set<Namespace> missingSchemas = new HashSet<>();
    private final SourceSession.Views views;

    private final ObjectStore store;

    private SourceLake(ObjectStore store, SourceSession.Views views) {
        this.store = store;
        this.views = views;
    }

    public static SourceLake inFile(
            TableName name, String metadataFile, ObjectStore store, Migration migration, Progress progress) {
        SourceLake lake = new SourceLake(
                store,
                SourceSession.Views.none("No view was tried: a metadata file does not name the views on its table."));
        lake.tables.put(
                name, SourceTable.read(name, store, metadataFile, () -> metadataFile, OptionalInt.empty(), progress));
        Set<TableName> made = new HashSet<>(Set.of(name));
        for (FileStatement statement : migration.statements()) {
            Intent intent = statement.parsed().intent();
            if (intent instanceof Intent.Create || intent instanceof Intent.DefineView) {
                made.addAll(intent.changed());
            }
            if (intent instanceof Intent.Rename rename) {
                made.add(rename.to());
            }
        }
        Sets.difference(migration.named(), made)
                .forEach(other -> lake.unavailable.put(
                        other, "it needs " + other + ", and a metadata file gives only the one table"));
        return lake;
    }

    /** @param catalog the one that {@code store} is known to hold the files of */
    public static SourceLake inCatalog(
            SourceSession source,
            String catalog,
            ObjectStore store,
            Migration migration,
            CopyOptions options,
            Progress progress) {
        Set<TableName> changed = migration.changed();
        Set<TableName> named = migration.named();
        requireFew(named);
        List<String> catalogs = source.catalog().catalogs();
        SourceLake lake = new SourceLake(
                store, source.views(Sets.filter(changed, name -> catalogs.contains(name.catalog())), named));
        Set<TableName> relations = new LinkedHashSet<>();
        Stream.concat(named.stream(), lake.views.queries().values().stream().flatMap(view -> view.read().stream()))
                .map(TableName::owner)
                .filter(name -> !lake.views.queries().containsKey(name)
                        && !lake.views.broken().containsKey(name))
                .forEach(relations::add);
        requireFew(relations);
        int done = 0;
        for (TableName name : relations) {
            progress.update("Reading the source", done++, relations.size());
            Catalog.Lookup lookup = changed.contains(name) || name.catalog().equals(catalog)
                    ? source.catalog().locate(name)
                    : new Catalog.Absent();
            if (lookup instanceof Catalog.Found(String metadataFile)) {
                OptionalInt footers =
                        changed.contains(name) ? OptionalInt.empty() : OptionalInt.of(WholeFiles.MAX_FILES);
                lake.tables.put(
                        name,
                        SourceTable.read(
                                name,
                                store,
                                metadataFile,
                                () -> currentFile(source.catalog(), name),
                                footers,
                                progress));
            } else if (lookup instanceof Catalog.Damaged damaged && changed.contains(name)) {
                throw new EnvironmentException("Cannot locate " + name + ": " + damaged.reason());
            } else {
                source.standIn(name, options.data() == CopyOptions.Data.REAL ? options.rows() : 0)
                        .ifPresent(standIn -> lake.standIns.put(name, standIn));
                lake.noteObstacle(name, lookup, catalog, changed);
            }
        }
        lake.findMissingSchemas(source.catalog(), catalogs, migration);
        return lake;
    }

    private static String currentFile(Catalog catalog, TableName name) {
        if (catalog.locate(name) instanceof Catalog.Found(String metadataFile)) {
            return metadataFile;
        }
        throw new EnvironmentException("Cannot locate " + name + " again: it was dropped, or the catalog has failed");
    }

    private void noteObstacle(TableName name, Catalog.Lookup lookup, String catalog, Set<TableName> changed) {
        if (standIns.containsKey(name)) {
            return;
        }
        if (lookup instanceof Catalog.NotLoaded failure) {
            unavailable.put(name, "the source cannot load " + name + " (" + failure.reason() + ")");
        } else if (changed.contains(name) && !name.catalog().equals(catalog)) {
            unavailable.put(name, name + " is not in the catalog " + catalog);
        }
    }

    /** A mistyped {@code --schema} is a mistake of the command, not of the migration. */
    private void findMissingSchemas(ListingCatalog source, List<String> catalogs, Migration migration) {
        Map<String, List<String>> schemas = new HashMap<>();
        Predicate<Namespace> exists = schema -> !catalogs.contains(schema.catalog())
                || schemas.computeIfAbsent(schema.catalog(), source::schemas).contains(schema.schema());
        for (FileStatement statement : migration.statements()) {
            Intent intent = statement.parsed().intent();
            if (intent instanceof Intent.CreateSchema created && !exists.test(created.schema())) {
                missingSchemas.add(created.schema());
            }
            List<Namespace> needed = intent instanceof Intent.Use(Optional<Namespace> schema)
                    ? schema.stream().toList()
                    : intent.changed().stream()
                            .filter(name -> !tables.containsKey(name))
                            .map(TableName::namespace)
                            .toList();
            for (Namespace schema : needed) {
                if (!missingSchemas.contains(schema) && !exists.test(schema)) {
                    throw new InvalidInputException(
                            statement.at(),
                            "the catalog " + schema.catalog() + " has no schema " + Words.quoted(schema.schema()),
                            Words.suggestion(schema.schema(), schemas.getOrDefault(schema.catalog(), List.of())));
                }
            }
        }
    }

    private static void requireFew(Set<TableName> relations) {
        if (relations.size() > MAX_RELATIONS) {
            throw new UsageException("Cannot rehearse a migration that needs " + Words.count(relations.size(), "table")
                    + ": the limit is " + Words.count(MAX_RELATIONS, "table") + "; rehearse its files in turn");
        }
    }

    public Map<TableName, SourceTable> tables() {
        return Collections.unmodifiableMap(tables);
    }

    public Map<TableName, SourceSession.StandIn> standIns() {
        return Collections.unmodifiableMap(standIns);
    }

    /** The relations that nothing on the copy can speak for, each with a clause that says why. */
    public Map<TableName, String> unavailable() {
        return Collections.unmodifiableMap(unavailable);
    }

    /** Those that the migration creates, and that the source lacks. */
    public Set<Namespace> missingSchemas() {
        return Collections.unmodifiableSet(missingSchemas);
    }

    public SourceSession.Views views() {
        return views;
    }

    /** @throws EnvironmentException if the folder cannot be listed */
    public boolean hasFilesUnder(String folder) {
        return !store.filesUnder(folder).isEmpty();
    }
}
