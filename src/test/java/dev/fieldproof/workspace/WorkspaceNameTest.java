package dev.fieldproof.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class WorkspaceNameTest {
    private static final Instant NOW = Instant.parse("2026-03-01T09:30:00Z");

    private final WorkspaceName name = WorkspaceName.fresh("a.b@example.com", NOW);

    @Test
    void onlyItsOwnUserCanReadIt() {
        assertThat(name.schema()).matches("fieldproof_a_b_example_com_[0-9a-f]{6}_20260301093000_[0-9a-f]{8}");
        assertThat(WorkspaceName.read(name.schema(), "a.b@example.com")).contains(name);
        assertThat(WorkspaceName.read(name.schema(), "a_b@example.com")).isEmpty();
        assertThat(WorkspaceName.read(name.schema() + "_backup", "a.b@example.com"))
                .isEmpty();
        assertThat(WorkspaceName.read("fieldproof_results", "a.b@example.com")).isEmpty();
    }

    @Test
    void findsItsFolderInAPath() {
        assertThat(name.folderIn("s3://b/w/" + name.schema() + ".db/t/metadata/1.json"))
                .contains("s3://b/w/" + name.schema() + ".db");
        assertThat(name.folderIn("s3://b/w/" + name.schema() + "_other/t/metadata/1.json"))
                .isEmpty();
    }

    @Test
    void aCopyIsToldByItsName() {
        WorkspaceName scenario = WorkspaceName.fresh("ann", Instant.EPOCH);

        assertThat(WorkspaceName.read(scenario.schema(), "ann").map(WorkspaceName::isCopy))
                .contains(false);
        assertThat(WorkspaceName.read(scenario.forCopy().schema(), "ann").map(WorkspaceName::isCopy))
                .contains(true);
        assertThat(WorkspaceName.read(scenario.forCopy().schema() + "_backup", "ann"))
                .isEmpty();
    }
}
