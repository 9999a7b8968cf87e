package dev.fieldproof.command.rehearse.verdict;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.fieldproof.command.rehearse.copy.Attempt;
import dev.fieldproof.command.rehearse.evidence.ColumnNames;
import dev.fieldproof.command.rehearse.plan.RequiredChecks;
import dev.fieldproof.engine.Analyzer;
import dev.fieldproof.engine.SourceSession;
import dev.fieldproof.engine.SyntaxException;
import dev.fieldproof.engine.trino.TrinoDialect;
import dev.fieldproof.impact.Assessment;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.impact.Evidence;
import dev.fieldproof.impact.Impact;
import dev.fieldproof.impact.Judge;
import dev.fieldproof.impact.RequiredCheck;
import dev.fieldproof.impact.TableEvidence;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.migration.SqlFile;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.EngineName;
import dev.fieldproof.model.Namespace;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import dev.fieldproof.testing.TableSketch;
import dev.fieldproof.text.TextFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From a migration's text and sketched tables to the exit code, with no server. */
class GateTest {
    private static final Namespace OWN = new Namespace("lake", "own");
    private static final TableName TABLE = OWN.relation("t");
    private static final TableConsumer READER = new TableConsumer.Reader("polars");
    private static final TableConsumer WRITER = TableConsumer.named("spark_writer");
    private static final List<TableConsumer> CONSUMERS =
            TableConsumer.rehearsedAnd(List.of(READER, WRITER, TableConsumer.UNDO, TableConsumer.RUNNING_WRITER));
    private static final String RENAME = "ALTER TABLE t RENAME COLUMN b TO won";
    private static final String ACCEPT = "-- fieldproof: accept sql:b by_name:b because they have moved\n";

    private static Gate gate(String... accepted) {
        return new Gate(List.of(), List.of(), List.of(accepted), true);
    }

    private static Migration parse(String sql) {
        return parse(sql, Migration.Direction.FORWARD, "");
    }

    private static Migration parse(String sql, Migration.Direction direction, String queries) {
        Function<String, SqlFile> file =
                text -> new SqlFile(TextFile.of(Path.of("m.sql"), text), new TrinoDialect(), Map.of());
        return Migration.parse(
                file.apply(sql).changesets(),
                direction,
                queries.isEmpty() ? List.of() : List.of(file.apply(queries)),
                OWN);
    }

    /** The table is {@code (a, b, c)}, and has these fields after each statement. All that is not about its schema is seen to be safe. */
    private static Rehearsal rehearse(String sql, String... schemas) {
        Migration migration = parse(sql);
        TableSketch table = new TableSketch(TableSketch.ABC).write(TableSketch.ABC);
        TableState before = TableState.of(table.observe());
        ColumnNames names = ColumnNames.of(before.table().metadata());
        RequiredChecks checks =
                new RequiredChecks(migration, Set.of(TABLE), SourceSession.Views.none(""), TableConsumer.STANDARD);
        Set<RequiredCheck> required = new LinkedHashSet<>();
        Reasons reasons = new Reasons(text -> text, Disclosure.HIDDEN, _ -> List.of());
        List<Rehearsal.Step> steps = new ArrayList<>();
        for (int i = 0; i < schemas.length; i++) {
            TableState after = TableState.of(table.alter(schemas[i]).observe());
            names = names.altered(after.table().metadata());
            required.addAll(checks.of(i));
            Map<RequiredCheck, Evidence> evidence = new HashMap<>(allSafe(required));
            evidence.putAll(new TableEvidence(TableConsumer.STANDARD).ofChange(before, after, Set.of()));
            Assessment assessment = Judge.judge(TableConsumer.STANDARD, required, evidence);
            reasons = reasons.after(migration.statements().get(i), assessment, Map.of(TABLE, names));
            steps.add(step(migration.statements().get(i), assessment, reasons));
        }
        return rehearsal(steps);
    }

    private static Map<RequiredCheck, Evidence> allSafe(Set<RequiredCheck> required) {
        return Maps.toMap(required, _ -> Evidence.NO_HARM);
    }

    private static Rehearsal.Step step(FileStatement statement, Assessment assessment, Reasons reasons) {
        return new Rehearsal.Step(
                statement,
                new Attempt(Attempt.Status.APPLIED, Optional.empty(), false, Optional.empty()),
                assessment.verdicts(),
                reasons.all());
    }

    private static Rehearsal rehearsal(List<Rehearsal.Step> steps) {
        return new Rehearsal(
                "m.sql",
                Optional.empty(),
                Optional.empty(),
                EngineName.TRINO,
                List.of(),
                steps,
                0,
                List.of(),
                Map.of(),
                Map.of(),
                RehearsalCoverage.NONE,
                List.of(),
                List.of());
    }

    private static Rehearsal judged(
            Migration migration, Set<RequiredCheck> required, Map<RequiredCheck, Evidence> evidence) {
        Assessment assessment = Judge.judge(CONSUMERS, required, evidence);
        FileStatement last = migration.statements().getLast();
        return rehearsal(List.of(step(
                last,
                assessment,
                new Reasons(text -> text, Disclosure.HIDDEN, _ -> List.of()).after(last, assessment, Map.of()))));
    }

    @Test
    void noRecordCanBeTakenAwayFromAStrictPass() throws SyntaxException {
        List<String> statements = List.of(
                "ALTER TABLE %s ADD COLUMN d date",
                "-- fieldproof: expect changed 1 because x\nUPDATE %s SET a = 1",
                "COMMENT ON TABLE %s IS 'x'",
                "CREATE TABLE fresh AS SELECT * FROM %s",
                "CREATE OR REPLACE VIEW v AS SELECT * FROM %s",
                "CREATE VIEW other AS SELECT a FROM %s",
                "SELECT * FROM %s",
                "ALTER TABLE %s RENAME TO moved");
        Analyzer analyzer = new TrinoDialect().analyzer(OWN);
        SourceSession.Views views = new SourceSession.Views(
                Map.of(
                        OWN.relation("v"),
                        analyzer.analyze("SELECT * FROM t"),
                        OWN.relation("w"),
                        analyzer.analyze("SELECT * FROM v, u")),
                Map.of(),
                Set.of(),
                Map.of(),
                List.of(),
                Map.of(),
                List.of());
        Gate gate = new Gate(List.of(), List.of(READER, WRITER, TableConsumer.UNDO), List.of(), true);
        Set<Class<?>> removed = new HashSet<>();
        for (int seed = 0; seed < 100; seed++) {
            Random random = new Random(seed * 7919L);
            String sql = Stream.generate(() -> ACCEPT
                            + statements
                                    .get(random.nextInt(statements.size()))
                                    .formatted(random.nextBoolean() ? "t" : "u"))
                    .limit(1 + random.nextInt(4))
                    .collect(joining(";\n"));
            Migration migration = parse(sql, Migration.Direction.FORWARD_AND_BACK, "SELECT a FROM w");
            RequiredChecks checks = new RequiredChecks(migration, Set.of(TABLE, OWN.relation("u")), views, CONSUMERS);
            Set<RequiredCheck> required = new HashSet<>();
            IntStream.range(0, migration.statements().size()).forEach(i -> required.addAll(checks.of(i)));

            assertThat(gate.passes(judged(migration, required, allSafe(required))))
                    .as(sql)
                    .isTrue();
            for (RequiredCheck check : required) {
                assertThat(gate.passes(judged(migration, required, allSafe(Sets.difference(required, Set.of(check))))))
                        .as("%s without %s", sql, check)
                        .isFalse();
                removed.add(check.getClass());
            }
        }
        // These two never have a record.
        assertThat(Sets.difference(Set.of(RequiredCheck.class.getPermittedSubclasses()), removed))
                .containsExactlyInAnyOrder(RequiredCheck.Permissions.class, RequiredCheck.Reproduced.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        SAFE       | true  | true
        CAUTION    | true  | true
        UNKNOWN    | true  | false
        BREAKS     | false | false
        WRONG_DATA | false | false
        """)
    void theExitCodeFollowsTheWorstVerdictOfAConsumerThatCounts(
            Verdict verdict, boolean passes, boolean passesStrictly) {
        RequiredCheck check = new RequiredCheck.Values(TABLE);
        Rehearsal rehearsal = judged(
                parse(RENAME),
                Set.of(check),
                Map.of(
                        check,
                        Evidence.of(new Impact(
                                TABLE, TableConsumer.SQL, Optional.empty(), verdict, new Cause.FirstDeletes()))));

        assertThat(rehearsal.verdicts()).containsEntry(TableConsumer.SQL, verdict);
        assertThat(new Gate(List.of(), List.of(), List.of(), false).passes(rehearsal))
                .isEqualTo(passes);
        assertThat(gate().passes(rehearsal)).isEqualTo(passesStrictly);
        assertThat(new Gate(List.of("by_id"), List.of(), List.of(), true).passes(rehearsal))
                .isTrue();
    }

    @Test
    void aRehearsalThatEndsEarlyFailsWhoeverTheConsumersAre() {
        FileStatement statement = parse(RENAME).statements().getFirst();
        Rehearsal.Step unloadable = new Rehearsal.Step(
                statement,
                new Attempt(Attempt.Status.APPLIED, Optional.empty(), true, Optional.empty()),
                Map.of(),
                List.of());

        assertThat(new Gate(List.of("by_name"), List.of(), List.of(), false).passes(rehearsal(List.of(unloadable))))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        sql:b by_name:b            | true  | 0
        sql:t.B by_name:won by_name:b | true  | 0
        sql:t by_name:own.t        | true  | 0
        sql:b                      | false | 0
        sql:b by_name:c            | false | 1
        sql:u.b by_name:b          | false | 1
        """)
    void aCommentAcceptsWhatItNames(String targets, boolean passes, int warnings) {
        Rehearsal rehearsal =
                rehearse("-- fieldproof: accept " + targets + " because we asked\n" + RENAME, "1:a 2:won 3:c");

        assertThat(gate().passes(rehearsal)).isEqualTo(passes);
        assertThat(gate().warnings(rehearsal)).hasSize(warnings);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ALTER TABLE t ADD COLUMN d integer      | 1:a 2:won 3:c 4:d | true
        ALTER TABLE t DROP COLUMN won           | 1:a 3:c           | false
        ALTER TABLE t RENAME COLUMN won TO lost | 1:a 2:lost 3:c    | false
        ALTER TABLE t DROP COLUMN c             | 1:a 2:won         | false
        """)
    void aCommentDoesNotAcceptWhatALaterStatementDoes(String later, String schema, boolean passes) {
        assertThat(gate().passes(rehearse(ACCEPT + RENAME + ";\n" + later, "1:a 2:won 3:c", schema)))
                .isEqualTo(passes);
    }

    @Test
    void theFlagAcceptsForEveryStatement() {
        Rehearsal rehearsal = rehearse(RENAME + "; ALTER TABLE t DROP COLUMN won", "1:a 2:won 3:c", "1:a 3:c");

        assertThat(gate("sql:b", "by_name:b").passes(rehearsal)).isTrue();
        assertThat(gate("sql:b").passes(rehearsal)).isFalse();
    }

    @Test
    void harmThatALaterStatementUndoesDoesNotCount() {
        assertThat(gate().passes(rehearse(
                        RENAME + "; ALTER TABLE t RENAME COLUMN won TO b", "1:a 2:won 3:c", TableSketch.ABC)))
                .isTrue();
    }

    @Test
    void permissionsAreUnknownUntilACommentAcceptsThem() {
        for (String comment : List.of("", "-- fieldproof: accept sql:t because we checked\n")) {
            Migration migration = parse(comment + "GRANT SELECT ON t TO someone");
            Set<RequiredCheck> required =
                    new RequiredChecks(migration, Set.of(TABLE), SourceSession.Views.none(""), CONSUMERS).of(0);

            assertThat(gate().passes(judged(migration, required, Map.of()))).isEqualTo(!comment.isEmpty());
        }
    }
}
