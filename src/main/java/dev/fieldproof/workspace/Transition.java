package dev.fieldproof.workspace;

import dev.fieldproof.check.Check;
import dev.fieldproof.check.Mismatch;
import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.model.Outcome;
import java.util.List;
import java.util.Map;

/**
 * One statement, and what came of it.
 *
 * @param before every table that had been observed, by UUID; so is {@code after}
 * @param checks the automatic ones
 * @param mismatches all that the cross-check saw after this statement, old defects too
 */
public record Transition(
        ParsedStatement statement,
        Outcome outcome,
        Map<String, TableState> before,
        Map<String, TableState> after,
        List<Check> checks,
        List<Mismatch> mismatches) {}
