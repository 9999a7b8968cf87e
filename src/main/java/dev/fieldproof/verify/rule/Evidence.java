package dev.fieldproof.verify.rule;

import dev.fieldproof.table.Metadata;
import java.util.List;

/** All that a rule may look at. */
record Evidence(Metadata table, Survey survey, List<ShapeInTable> shapes) {}
