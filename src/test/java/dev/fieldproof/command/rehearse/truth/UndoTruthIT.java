package dev.fieldproof.command.rehearse.truth;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.Value;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares {@code --undo} with what seeded changes and their undos really leave of a twin. An undo that does not restore the
 * start must pass at no level of evidence. One that does must pass on a whole copy and with {@code --scan-source}.
 */
class UndoTruthIT {
    private static final long SEED = Long.getLong("fieldproof.truth.seed", 1);
    private static final int FIRST = Integer.getInteger("fieldproof.truth.first", 0);
    private static final int MIGRATIONS = Integer.getInteger("fieldproof.truth.migrations", 1);

    /** A change, an arrow, and an undo that may be wrong. The notation is that of {@link ChangeTemplates}. */
    private static final List<String> PAIRS = List.of(
            "ALTER TABLE $t ADD COLUMN note varchar => {ALTER TABLE $t DROP COLUMN {note|note|note|code}|SELECT 1}",
            "ALTER TABLE $t ADD COLUMN note varchar; UPDATE $t SET note = region => ALTER TABLE $t DROP COLUMN note",
            "ALTER TABLE $t RENAME COLUMN weight TO w => ALTER TABLE $t RENAME COLUMN w TO {weight|weight|mass}",
            "ALTER TABLE $t DROP COLUMN scores => ALTER TABLE $t ADD COLUMN scores map(varchar, integer)",
            "ALTER TABLE $t ALTER COLUMN weight SET DATA TYPE bigint => {ALTER TABLE $t ALTER COLUMN weight SET DATA TYPE integer|SELECT 1}",
            "UPDATE $t SET weight = weight + 1 => UPDATE $t SET weight = weight - 1{|| WHERE id <> 7}",
            "UPDATE $t SET weight = weight * 2 WHERE id > 5 => UPDATE $t SET weight = weight / 2 WHERE id > {5|5|7}",
            "UPDATE $t SET code = NULL WHERE id = {7|999} => SELECT 1",
            "INSERT INTO $t (id, day, region) VALUES (20, DATE '2026-03-09', 'east') => DELETE FROM $t WHERE id {= 20|= 20|IN (7, 20)}",
            "CREATE TABLE $t_kept AS SELECT * FROM $t WHERE id > 6; DELETE FROM $t WHERE id > 6"
                    + " => INSERT INTO $t SELECT * FROM $t_kept{|| WHERE id <> 7}{; DROP TABLE $t_kept|; DROP TABLE $t_kept|}",
            "ALTER TABLE $t RENAME TO $t_v2; CREATE VIEW $t AS SELECT * FROM $t_v2 => DROP VIEW $t{; ALTER TABLE $t_v2 RENAME TO $t|; ALTER TABLE $t_v2 RENAME TO $t|}",
            "COMMENT ON COLUMN $t.day IS 'Reviewed' => COMMENT ON COLUMN $t.day IS {NULL|NULL|'Day'}",
            "DROP VIEW $t_rows => CREATE VIEW $t_rows AS SELECT id, region{, qty|, qty|} FROM $t",
            "ALTER TABLE $t EXECUTE optimize => SELECT 1");

    private record Pair(String up, String down) {}

    @Tag("extended")
    @Test
    void undosAgreeWithTheTruth(@TempDir Path folder) throws IOException {
        List<String> violations = new ArrayList<>();
        try (ProxiedSource source = new ProxiedSource(folder)) {
            for (int number = FIRST; number < FIRST + MIGRATIONS; number++) {
                Dice dice = new Dice(SEED, "undo", number);
                SeededTable table = dice.pick(SeededLake.generate(dice).tables());
                List<Pair> pairs = Stream.generate(() -> dice.pick(PAIRS))
                        .distinct()
                        .limit(1L + dice.below(2))
                        .map(template -> pair(template, table, dice))
                        .toList();
                violations.addAll(violations(source, table, pairs, number));
            }
        }
        assertThat(violations).isEmpty();
    }

    private static Pair pair(String template, SeededTable table, Dice dice) {
        List<String> parts =
                Splitter.on(" => ").splitToList(dice.choose(template).replace("$t", table.name()));
        return new Pair(parts.getFirst(), parts.getLast());
    }

    private static List<String> violations(ProxiedSource source, SeededTable table, List<Pair> pairs, int number) {
        String file = pairs.stream()
                .map(pair -> "--changeset test:" + pairs.indexOf(pair) + "\n" + pair.up() + "\n--rollback "
                        + pair.down() + "\n")
                .collect(joining());
        try (ScratchSchema schema = new ScratchSchema(TestStack.endpoint())) {
            SeededMigration ofTable = new SeededMigration(
                    List.of(table), List.of(), OptionalInt.empty(), OptionalInt.empty(), List.of(), Optional.empty());
            schema.run(SeededMigration.script(SeededLake.scriptFor(ofTable)));
            Map<EvidenceLevel, RehearsalRun> runs = Maps.toMap(
                    List.of(EvidenceLevel.WHOLE, EvidenceLevel.SCAN, EvidenceLevel.SAMPLE, EvidenceLevel.NO_DATA),
                    level -> source.rehearseUndo(schema.name(), file, level));
            // A rehearsal leaves its source as it was, so the source can be its own twin afterwards.
            Map<String, Object> before = state(schema);
            boolean restored = Stream.concat(
                                    pairs.stream().map(Pair::up),
                                    pairs.reversed().stream().map(Pair::down))
                            .flatMap(Splitter.on("; ")::splitToStream)
                            .noneMatch(sql -> schema.attempt(sql) instanceof Outcome.Refused)
                    && state(schema).equals(before);
            System.out.printf(
                    "Undo %d: restored %s, verdicts %s: %s%n",
                    number, restored, Maps.transformValues(runs, run -> run.verdict("undo")), pairs);
            List<String> violations = new ArrayList<>();
            runs.forEach((level, run) -> {
                boolean mustPass = restored && (level == EvidenceLevel.WHOLE || level == EvidenceLevel.SCAN);
                boolean falseAlarm = restored && run.verdict("undo").equals("breaks");
                if (run.crashed() || falseAlarm || (run.passed() ? !restored : mustPass)) {
                    violations.add("Undo %d of seed %d at %s, restored: %s%n%s%s"
                            .formatted(number, SEED, level, restored, file, run.describe()));
                }
            });
            return violations;
        }
    }

    /** Each relation's definition and rows. */
    private static Map<String, Object> state(ScratchSchema schema) {
        Map<String, Object> state = new HashMap<>();
        for (List<Value> relation : schema.run(
                "SELECT table_name, IF(table_type = 'VIEW', 'VIEW', 'TABLE') FROM information_schema.tables WHERE table_schema = current_schema")) {
            String name = relation.getFirst().text();
            String definition = schema.text("SHOW CREATE " + relation.getLast().text() + " " + name);
            Outcome rows = schema.attempt("SELECT * FROM " + name);
            state.put(
                    name,
                    List.of(
                            definition.replaceAll("location = '.*'", ""),
                            rows instanceof Outcome.Rows read ? HashMultiset.create(read.rows()) : "fails"));
        }
        return state;
    }
}
