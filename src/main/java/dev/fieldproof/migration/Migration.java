package dev.fieldproof.migration;

import dev.fieldproof.base.UsageException;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableName;
import java.util.List;
import java.util.stream.Stream;

/** What is to be rehearsed. Making one parses every file, so that a typing mistake costs no wait. */
public record Migration(SqlFile migration, List<SqlFile> queries, Data data) {
    /** Stands for the catalog and schema of a table that is known only by its metadata file. */
    private static final Namespace NOWHERE = new Namespace("source", "source");

    /** Which of the source's rows the copy gets. */
    public enum Data {
        SMALLEST_FILES,
        NONE
    }

    public Migration {
        queries = List.copyOf(queries);
        migration.statements(NOWHERE);
        queries.forEach(file -> file.statements(NOWHERE));
    }

    public List<ParsedStatement> everyStatement(TableName table) {
        return Stream.concat(Stream.of(migration), queries.stream())
                .flatMap(file -> file.statements(table.namespace()).stream())
                .toList();
    }

    public TableName firstTable() {
        for (ParsedStatement statement : migration.statements(NOWHERE)) {
            if (statement.intent() instanceof Intent.OnTable intent) {
                return intent.table();
            }
        }
        throw new UsageException("Cannot use " + migration.name() + ": no statement in it changes a table");
    }
}
