package dev.fieldproof.check.rule;

import dev.fieldproof.model.Metadata;
import java.util.List;

/** All that a rule may look at. */
record RuleInput(Metadata table, FileSummary summary, List<FileGroup> groups) {}
