package dev.fieldproof.command.rehearse.copy;

import dev.fieldproof.catalog.ListingCatalog;
import dev.fieldproof.command.rehearse.plan.RehearsalPlan;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.TableName;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** The copy has a plain view in place of a materialized one, so whether the source would mind a view's kind is worked out here. */
final class ViewKinds {
    private final Set<TableName> materialized;

    /** dbt looks a view's kind up before it writes a statement. */
    private final boolean trusted;

    ViewKinds(RehearsalPlan plan) {
        this.materialized = new HashSet<>(plan.source().views().materialized());
        this.trusted = plan.dbt().isPresent();
    }

    /** Why Trino would refuse the statement. */
    Optional<String> refusal(ParsedStatement statement, Lineage lineage) {
        if (trusted || statement.viewKind().isEmpty() || !(statement.intent() instanceof Intent.OnView intent)) {
            return Optional.empty();
        }
        TableName view = intent.view();
        boolean needsMaterialized = statement.viewKind().get() == ListingCatalog.Kind.MATERIALIZED_VIEW;
        if (!needsMaterialized && materialized.contains(view)) {
            return Optional.of(view + " is a materialized view, and the statement is for a plain one");
        }
        boolean needsOne = lineage.exists(view) || intent instanceof Intent.MaintainView;
        return needsMaterialized && needsOne && !materialized.contains(view)
                ? Optional.of("there is no materialized view " + view)
                : Optional.empty();
    }

    void after(StatementResult result) {
        if (result.consequence() == StatementResult.Consequence.NONE) {
            return;
        }
        switch (result.intent()) {
            case Intent.DefineView define when define.materialized() -> materialized.add(define.view());
            case Intent.RenameView(TableName view, TableName to)
            when materialized.contains(view) -> {
                materialized.remove(view);
                materialized.add(to);
            }
            case Intent.DropView(TableName view) -> materialized.remove(view);
            default -> {}
        }
    }
}
