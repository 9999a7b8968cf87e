package dev.fieldproof.command.rehearse.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.base.Progress;
import dev.fieldproof.engine.SourceSession;
import dev.fieldproof.engine.trino.TrinoEngine;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.storage.ObjectStore;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A source that fails or changes while it is read. */
class ChangingSourceIT {
    private final ScratchSchema schema = new ScratchSchema(TestStack.endpoint());
    private final ObjectStore store = new ObjectStore(TestStack.endpoint().s3());

    @AfterEach
    void drop() {
        schema.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 100})
    void aTableThatIsCompactedAndExpiredMeanwhileIsLoadedAgain(int limit) {
        schema.run("CREATE TABLE t AS SELECT 1 AS k; INSERT INTO t VALUES 2");
        SourceTable table = SourceTable.read(
                schema.table("t"),
                store,
                schema.metadataFile("t"),
                () -> schema.metadataFile("t"),
                OptionalInt.empty(),
                Progress.silent());
        schema.run("""
    ALTER TABLE t EXECUTE optimize;
    SET SESSION lake.expire_snapshots_min_retention = '0s';
    ALTER TABLE t EXECUTE expire_snapshots(retention_threshold => '0s')""");

        SourceTable.Copied copied = table.copyTo(
                store,
                schema.location() + "/copy",
                new CopyOptions(CopyOptions.Data.REAL, limit, Optional.empty(), Disclosure.HIDDEN),
                new NeededHistory(List.of(), _ -> Optional.empty(), Set.of()));

        assertThat(copied.gaps()).isEmpty();
        assertThat(copied.extent().rows()).hasValue(2);
        assertThat(copied.extent().copied()).isEqualTo(Math.min(2, limit));
    }

    @Tag("extended")
    @Test
    void onlyAViewsOwnErrorExcusesIt() {
        schema.run("""
    CREATE TABLE t AS SELECT 1 AS k, 2 AS old;
    CREATE TABLE lost AS SELECT 1 AS k;
    CREATE VIEW stale AS SELECT old FROM t;
    CREATE VIEW unlucky AS SELECT t.k FROM t, lost;
    ALTER TABLE t DROP COLUMN old;
    COMMENT ON TABLE lost IS 'Trino has not read this version yet'""");
        String file = store.filesUnder(schema.location()).stream()
                .filter(path -> path.matches(".*/lost[^/]*/metadata/.*metadata.json"))
                .max(Comparator.naturalOrder())
                .orElseThrow();
        byte[] metadata = store.read(file).orElseThrow();
        store.write(file, new byte[] {1});

        try (SourceSession source = TrinoEngine.connect(TestStack.endpoint()).asSource()) {
            assertThat(schema.attempt("SELECT * FROM unlucky")).isInstanceOf(Outcome.Refused.class);
            SourceSession.Views views = source.views(Set.of(schema.table("t")), Set.of());

            assertThat(views.broken()).containsOnlyKeys(schema.table("stale"));
            assertThat(views.queries()).containsOnlyKeys(schema.table("unlucky"));
            assertThat(views.casts()).containsOnlyKeys(schema.table("unlucky"));
            assertThat(views.casts().get(schema.table("unlucky")).seen()).isFalse();
        } finally {
            store.write(file, metadata);
        }
    }
}
