package dev.fieldproof.dbt;

import static java.util.stream.Collectors.joining;

import dev.fieldproof.catalog.ListingCatalog;
import dev.fieldproof.engine.Analyzer;
import dev.fieldproof.engine.Dialect;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.migration.Declaration;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Sends one model's statements, and keeps them. */
final class ModelSession {
    private final DbtNode model;
    private final ModelFile file;
    private final Dialect dialect;
    private final Warehouse warehouse;
    private final List<FileStatement> sent = new ArrayList<>();

    /** The model's build has ended with an error. */
    static final class Failure extends Exception {
        Failure(String reason) {
            super(reason);
        }
    }

    ModelSession(DbtNode model, ModelFile file, Dialect dialect, Warehouse warehouse) {
        this.model = model;
        this.file = file;
        this.dialect = dialect;
        this.warehouse = warehouse;
    }

    List<FileStatement> sent() {
        return List.copyOf(sent);
    }

    void send(String sql) throws Failure {
        send(sql, List.of());
    }

    void drop(ListingCatalog.Kind kind, TableName relation) throws Failure {
        send(dialect.drop(new ListingCatalog.Relation(relation, kind)));
    }

    /** For the statement that gives the model's table its rows. */
    void sendWrite(String sql) throws Failure {
        send(sql, file.comments().declarations());
    }

    private void send(String sql, List<Declaration> declarations) throws Failure {
        ParsedStatement statement = parse(sql);
        sent.add(file.statement(statement, sent.size() + 1, declarations));
        if (warehouse.execute(statement) instanceof Outcome.Refused refused) {
            throw new Failure(Disclosure.HIDDEN.describe(refused));
        }
    }

    /** Tries a statement that dbt would not send, and takes it back. */
    boolean isNotSupported(String sql, String undo) {
        try {
            Analyzer analyzer = dialect.analyzer(model.relation().namespace());
            if (warehouse.execute(analyzer.analyze(sql)) instanceof Outcome.Refused refused) {
                return refused.name().equals("NOT_SUPPORTED");
            }
            warehouse.execute(analyzer.analyze(undo));
            return false;
        } catch (SyntaxException _) {
            return false;
        }
    }

    /** For an error that dbt raises itself. */
    Failure reject(String reason) {
        sent.add(file.step(new Intent.Rejected(model.relation(), reason), sent.size() + 1));
        return new Failure(reason);
    }

    /** Each column's type by its name, in order. */
    Map<String, String> columnsOf(String query) throws Failure {
        String sql = dialect.selectNone(query);
        if (!(warehouse.execute(parse(sql)) instanceof Outcome.Rows rows)) {
            // The rehearsal is to meet the same error.
            send(sql);
            throw new Failure("its columns cannot be read");
        }
        Map<String, String> columns = new LinkedHashMap<>();
        rows.headings().forEach(heading -> columns.put(dialect.fold(heading.name()), heading.type()));
        return columns;
    }

    Map<String, String> columnsOf(TableName relation) throws Failure {
        return columnsOf(dialect.selectAll(relation));
    }

    private ParsedStatement parse(String sql) throws Failure {
        try {
            return dialect.analyzer(model.relation().namespace()).analyze(sql);
        } catch (SyntaxException e) {
            throw reject("SYNTAX_ERROR: " + e.reason());
        }
    }

    String name(TableName relation) {
        return Stream.of(relation.catalog(), relation.schema(), relation.table())
                .map(dialect::identifier)
                .collect(joining("."));
    }

    String identifier(String name) {
        return dialect.identifier(name);
    }

    String string(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
