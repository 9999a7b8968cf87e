package dev.fieldproof.command.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.HandmadeTable;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.GenericStatisticsFile;
import org.apache.iceberg.Snapshot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoreFaultsTest extends AuditFixture {
    @Test
    void aKeyMayHoldWhatEndsAUrlsPath() {
        table = s3.newTable("lake#1/what?x=%23", 2);
        table.append(HandmadeTable.ABC);

        assertThat(run("--deep", "--strict").out()).contains("1 footer read", "1 table: 0 errors, 0 warnings");
    }

    @Test
    void aManifestThatIsCutShortIsFetchedAgainAndIsNeverAFinding() {
        table.append(HandmadeTable.ABC);
        String manifest = table.api()
                .currentSnapshot()
                .allManifests(table.io())
                .getFirst()
                .path();

        s3.cutShort(manifest, 2);
        assertThat(run().out()).contains("1 table: 0 errors, 0 warnings");

        s3.cutShort(manifest, Integer.MAX_VALUE);
        Finished run = run();
        assertThat(run.code()).isEqualTo(3);
        assertThat(run.out()).contains("not audited").doesNotContain("file-unreadable");
        assertThat(s3.requests()).filteredOn(("GET " + manifest)::equals).hasSize(3 + 5);
    }

    @Test
    void anArchivedDataFileIsAFindingAndTheOtherFilesAreAudited() {
        String archived = table.append(HandmadeTable.ABC).location();
        table.append(HandmadeTable.ABC);
        table.api().updateSchema().renameColumn("b", "x").commit();
        s3.archive(archived);

        assertThat(found()).containsExactly("file-archived", "name-differs x");
        Finished run = run("--deep");
        assertThat(run.code()).isEqualTo(1);
        assertThat(run.out())
                .contains("error[file-archived]", archived, "1 footer read")
                .doesNotContain("not audited", "UPDATE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"metadata", "list", "manifest", "statistics"})
    void anArchivedFileOfTheMetadataIsAFinding(String kind) {
        table.append(HandmadeTable.ABC);
        Snapshot snapshot = table.api().currentSnapshot();
        String statistics = table.metadataFileLocation("some.stats");
        table.write(statistics, new byte[1]);
        table.api()
                .updateStatistics()
                .setStatistics(new GenericStatisticsFile(snapshot.snapshotId(), statistics, 1, 1, List.of()))
                .commit();
        assertThat(found()).isEmpty();

        s3.archive(
                switch (kind) {
                    case "metadata" -> table.metadataFile();
                    case "list" -> snapshot.manifestListLocation();
                    case "manifest" ->
                        snapshot.allManifests(table.io()).getFirst().path();
                    default -> statistics;
                });

        assertThat(found(audit(EVERYTHING))).containsExactly("file-archived");
        assertThat(run().code()).isEqualTo(1);
    }

    @Test
    void anArchivedFileOfAnOldSnapshotBreaksTheHistoryAndProvesNoErasure() {
        DataFile old = table.append(HandmadeTable.ABC);
        table.api().newDelete().deleteFile(old).commit();
        table.api().updateSchema().deleteColumn("c").commit();
        s3.archive(old.location());

        assertThat(run().code()).isZero();
        assertThat(run("--history").out()).contains("error[history-broken]", "it is archived and must be restored");
        assertThat(run("--erased", "c").out()).contains("error[erasure-incomplete]");
    }

    @Test
    void aMissingKmsPermissionIsNeverAFinding() {
        s3.refuse(
                table.append(HandmadeTable.ABC).location(),
                403,
                "AccessDenied",
                "not authorized to perform: kms:Decrypt");

        Finished run = run();
        assertThat(run.code()).isEqualTo(3);
        assertThat(run.out()).contains("not audited", "lack kms:Decrypt");
    }

    @Test
    void aRequesterPaysBucketInAnotherRegionIsAudited() {
        table.append(HandmadeTable.ABC);
        s3.moveTo("ap-northeast-2");
        s3.makeRequesterPay();

        assertThat(run().code()).isEqualTo(3);
        assertThat(run("--s3-request-payer", "requester").out()).contains("1 footer read", "1 table: 0 errors");
    }

    @ParameterizedTest
    @CsvSource({"--s3-request-payer, owner or requester", "--s3-addressing-style, 'auto, path or virtual'"})
    void aWrongOptionOfTheStoreIsAUsageError(String flag, String choices) {
        Finished run = run(flag, "yes");

        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains(flag, choices);
    }
}
