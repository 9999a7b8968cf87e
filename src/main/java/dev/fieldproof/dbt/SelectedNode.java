package dev.fieldproof.dbt;

import com.google.common.collect.Lists;
import dev.fieldproof.catalog.ListingCatalog;
import dev.fieldproof.engine.Analyzer;
import dev.fieldproof.engine.Dialect;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.Intent;
import dev.fieldproof.text.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A node that dbt would build.
 *
 * @param explained whether it is unchanged itself, and a comment upstream says that its input is meant to change
 * @param code its compiled query; empty if it cannot be built here
 * @param deployed the same node in the deployed manifest, if that can be built here too
 * @param obstacles why all or a part of its build cannot be reproduced
 */
record SelectedNode(
        DbtNode node,
        ModelFile file,
        boolean explained,
        Optional<String> code,
        Optional<SelectedNode.Deployed> deployed,
        List<String> obstacles) {
    record Deployed(DbtNode node, String code, ModelBuild.Rows rows) {}

    /** A copy has a plain view in a materialized one's place. */
    Optional<ListingCatalog.Kind> existing(Warehouse warehouse) {
        boolean materialized = deployed.filter(old -> old.node().materialized().equals("materialized_view"))
                .isPresent();
        return warehouse
                .kindOf(node.relation())
                .map(kind -> kind == ListingCatalog.Kind.VIEW && materialized
                        ? ListingCatalog.Kind.MATERIALIZED_VIEW
                        : kind);
    }

    /** A declaration is checked only against a table that has rows already. */
    ModelFile fileFor(Optional<ListingCatalog.Kind> existing) {
        return explained
                        && existing.equals(Optional.of(ListingCatalog.Kind.TABLE))
                        && !node.config("on_table_exists").asText().equals("skip")
                ? file.allowingAnyRows()
                : file;
    }

    List<FileStatement> obstacleSteps() {
        return Lists.transform(obstacles, reason -> file.step(new Intent.Unreproducible(node.relation(), reason), 0));
    }

    /** Whether this is the write of an incremental model's new rows, and only rows can show what its change does to them. */
    boolean needsNewRows(FileStatement statement, Dialect dialect) {
        boolean deletes = IncrementalBuild.strategy(node).equals("delete+insert");
        return node.isIncremental()
                && statement.parsed().intent() instanceof Intent.Write write
                && write.table().equals(node.relation())
                && statement.parsed().read().contains(ModelBuild.temporary(node))
                && (!deletes || write.mode() == Intent.WriteMode.APPEND)
                && statement.directives().declarations().isEmpty()
                && deployed.filter(old -> IncrementalBuild.writeAlike(old.node(), node)
                                && dialect.onlyAddsColumns(old.code(), code.orElse("")))
                        .isEmpty();
    }

    boolean keepsPartitioning() {
        return deployed.map(Deployed::node)
                .filter(old -> old.materialized().equals(node.materialized())
                        && old.config("properties")
                                .path("partitioning")
                                .equals(node.config("properties").path("partitioning")))
                .isPresent();
    }

    /** Statements that name all that the node's builds change or read. */
    List<FileStatement> outline(Dialect dialect) {
        if (code.isEmpty()) {
            return obstacleSteps();
        }
        Analyzer analyzer = dialect.analyzer(node.relation().namespace());
        List<FileStatement> statements = new ArrayList<>();
        try {
            if (deployed.isEmpty()) {
                statements.add(file.statement(analyzer.analyze(createSchema(dialect)), 0, List.of()));
            }
            statements.add(file.statement(
                    analyzer.analyze(dialect.createTable(node.relation(), "(\n" + code.get() + "\n)")), 0, List.of()));
            for (String predicate : IncrementalBuild.predicates(node)) {
                statements.add(file.statement(analyzer.analyze("SELECT (" + predicate + "\n)"), 0, List.of()));
            }
        } catch (SyntaxException e) {
            throw new InvalidInputException(
                    file.text().start(), "cannot parse the compiled SQL of " + node.title() + ": " + e.reason());
        }
        try {
            if (deployed.isPresent()) {
                statements.add(file.statement(
                        analyzer.analyze(dialect.selectNone(deployed.get().code())), 0, List.of()));
            }
        } catch (SyntaxException _) {
            // The deployed model then fails in its run, and a note says so.
        }
        return statements;
    }

    String createSchema(Dialect dialect) {
        return "CREATE SCHEMA IF NOT EXISTS "
                + dialect.identifier(node.relation().catalog()) + "."
                + dialect.identifier(node.relation().schema());
    }
}
