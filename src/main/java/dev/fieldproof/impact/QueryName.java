package dev.fieldproof.impact;

import dev.fieldproof.model.TableName;

/** What was read to see a harm. */
public sealed interface QueryName {
    /** As a report shows it, and as an accept comment names it. */
    String text();

    record View(TableName name) implements QueryName {
        @Override
        public String text() {
            return name.toString();
        }
    }

    /** @param text the path of a file of queries, or the title of a scenario's query */
    record Sql(String text) implements QueryName {}

    /** A tag or a branch. */
    record Ref(String text) implements QueryName {}
}
