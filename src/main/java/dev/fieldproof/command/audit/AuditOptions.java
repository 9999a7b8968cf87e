package dev.fieldproof.command.audit;

import dev.fieldproof.base.UsageException;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.rule.Rules;
import dev.fieldproof.model.Metadata;
import java.util.OptionalInt;
import java.util.Set;

/**
 * @param ref the branch or tag whose files are audited
 * @param sample how many data files to open; empty for all
 * @param ignored ids of rules whose findings are left out
 */
public record AuditOptions(String ref, OptionalInt sample, Set<String> ignored) {
    public static final AuditOptions EVERYTHING = new AuditOptions(Metadata.MAIN, OptionalInt.empty(), Set.of());

    public AuditOptions {
        ignored = Set.copyOf(ignored);
        if (sample.orElse(1) < 1) {
            throw new UsageException(
                    "Cannot use --sample " + sample.getAsInt() + ": give a number of files, 1 or more");
        }
        for (String rule : ignored) {
            if (!Rules.ruleIds().contains(rule)) {
                throw new UsageException("Cannot ignore the rule " + Words.quoted(rule) + ": "
                        + Words.suggestion(rule, Rules.ruleIds()));
            }
        }
    }
}
