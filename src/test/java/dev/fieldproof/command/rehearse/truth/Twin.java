package dev.fieldproof.command.rehearse.truth;

import dev.fieldproof.model.Outcome;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** A second lake with the same contents as the source, to which a migration is really applied. */
final class Twin {
    /**
     * @param refusal the error of the statement that ended the migration
     * @param midway what each table, view and query gives between two changes; empty if there is only one
     * @param reads what each table, view and query gives afterwards
     * @param asserted what the query of the migration's assertion gives afterwards
     * @param written for each job, the row that it then writes, or its error
     */
    record Applied(
            Optional<String> refusal,
            Map<String, Outcome> midway,
            Map<String, Outcome> reads,
            Optional<Outcome> asserted,
            List<Outcome> written) {}

    private Twin() {}

    static Applied apply(SeededMigration migration) {
        try (ScratchSchema twin = new ScratchSchema(TestStack.endpoint())) {
            twin.run(SeededMigration.script(SeededLake.scriptFor(migration)));
            migration.tables().forEach(table -> table.tag(twin));
            List<String> statements = migration.statementsFor(twin);
            Map<String, Outcome> midway = Map.of();
            for (int i = 0; i < statements.size(); i++) {
                if (migration.secondChange().equals(OptionalInt.of(i))) {
                    midway = read(twin, migration.tables());
                }
                if (twin.attempt(statements.get(i)) instanceof Outcome.Refused refused) {
                    return new Applied(
                            Optional.of(refused.describe()), Map.of(), Map.of(), Optional.empty(), List.of());
                }
            }
            return new Applied(
                    Optional.empty(),
                    midway,
                    read(twin, migration.tables()),
                    migration.assertion().map(assertion -> twin.attempt(assertion.query())),
                    migration.tables().stream()
                            .flatMap(table -> table.job().map(job -> runJob(twin, table, job)).stream())
                            .toList());
        }
    }

    private static Outcome runJob(ScratchSchema twin, SeededTable table, String job) {
        return twin.attempt(job) instanceof Outcome.Refused refused
                ? refused
                : twin.attempt("SELECT * FROM " + table.name() + " WHERE id = 99");
    }

    static Map<String, Outcome> read(ScratchSchema schema, List<SeededTable> tables) {
        Map<String, Outcome> reads = new LinkedHashMap<>();
        tables.forEach(table -> table.reads().forEach((name, query) -> reads.put(name, schema.attempt(query))));
        return reads;
    }
}
