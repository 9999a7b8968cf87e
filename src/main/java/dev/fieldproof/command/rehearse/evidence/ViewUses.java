package dev.fieldproof.command.rehearse.evidence;

import dev.fieldproof.command.rehearse.copy.Lineage;
import dev.fieldproof.engine.ColumnUse;
import dev.fieldproof.engine.Syntax;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.model.TableName;
import java.util.HashMap;
import java.util.Map;

/** Works out once for each view's definition how it uses columns. */
final class ViewUses {
    private final Syntax syntax;
    private final Map<String, ColumnUse> byDefinition = new HashMap<>();

    ViewUses(Syntax syntax) {
        this.syntax = syntax;
    }

    /** None if the name is no view at this point. */
    ColumnUse of(TableName name, Lineage lineage) {
        String definition = lineage.definitions().get(name);
        if (definition == null) {
            return ColumnUse.NONE;
        }
        return byDefinition.computeIfAbsent(definition, sql -> {
            try {
                return syntax.analyzer(name.namespace()).analyze(sql).columnUse();
            } catch (SyntaxException nestedTooDeeply) {
                return ColumnUse.ANY;
            }
        });
    }
}
