package dev.fieldproof.command.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.ObjectArrays;
import dev.fieldproof.base.Build;
import dev.fieldproof.base.Progress;
import dev.fieldproof.format.FileFormat;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Value;
import dev.fieldproof.storage.AuditCache;
import dev.fieldproof.testing.Finished;
import dev.fieldproof.testing.HandmadeFile;
import dev.fieldproof.testing.HandmadeTable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code audit --cache} must find what a full audit finds, and read only what is new. */
class CacheTest extends AuditFixture {
    @TempDir
    private Path folder;

    private final ListMultimap<HandmadeTable, DataFile> liveFiles = ArrayListMultimap.create();
    private final Map<String, DeleteFile> vectors = new LinkedHashMap<>();

    @Tag("extended")
    @ParameterizedTest
    @ValueSource(longs = {2, 4, 5, 6})
    void equalsAFullAuditOnMoreLakes(long seed) throws IOException {
        equalsAFullAuditWhateverHappensToTheLake(seed);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 3})
    void equalsAFullAuditWhateverHappensToTheLake(long seed) throws IOException {
        Random random = new Random(seed);
        Auditor.Options options = new Auditor.Options(
                Metadata.MAIN,
                OptionalInt.empty(),
                Set.of(),
                seed % 3 == 0 ? Set.of(Auditor.Extra.DEEP) : Set.of(),
                List.of(),
                Disclosure.HIDDEN);
        List<String> changes = new ArrayList<>();
        List<HandmadeTable> lake = List.of(table, s3.newTable(3));
        for (int night = 0; night < 30; night++) {
            table = lake.get(random.nextInt(lake.size()));
            changes.add(change(random, night) + " of table " + lake.indexOf(table));
            for (HandmadeTable each : lake) {
                table = each;
                assertThat(cached(options, InstantSource.system()))
                        .as("seed %d after %s", seed, changes)
                        .isEqualTo(audit(options));
            }
        }
    }

    private String change(Random random, int night) throws IOException {
        List<DataFile> live = liveFiles.get(table);
        DataFile file = live.isEmpty() ? null : live.get(random.nextInt(live.size()));
        int choice = file == null ? 0 : random.nextInt(table.current().formatVersion() == 3 ? 19 : 14);
        switch (choice) {
            case 0, 1, 2 -> live.add(table.append(newFile()));
            case 3 -> live.add(table.append(HandmadeTable.ABC_WITHOUT_IDS));
            case 4 -> {
                DataFile merged = newFile().build();
                table.api().newOverwrite().deleteFile(file).addFile(merged).commit();
                live.set(live.indexOf(file), merged);
            }
            case 5 ->
                table.api()
                        .updateSchema()
                        .renameColumn(table.api().schema().findColumnName(2), "b" + night)
                        .commit();
            case 6 ->
                table.api()
                        .updateSchema()
                        .allowIncompatibleChanges()
                        .requireColumn("c")
                        .commit();
            case 7 -> table.io().deleteFile(recreated(file).location());
            case 8 -> table.write(file.location(), bytesOf(7));
            case 9 -> s3.archive(file.location());
            case 10 -> table.mapNames();
            case 11 -> table.prune();
            case 12 -> {
                // The same object, of which the manifest now claims something else.
                DataFile relisted = DataFiles.builder(table.api().spec())
                        .copy(file)
                        .withMetrics(bounds(6))
                        .build();
                table.api().newDelete().deleteFile(file).commit();
                table.api().newAppend().appendFile(relisted).commit();
                live.set(live.indexOf(file), relisted);
            }
            case 14, 15, 16 -> addVector(file);
            case 17, 18 -> damageVector(addVector(file), random);
            default -> {
                byte[] bytes = Files.readAllBytes(cacheFile());
                bytes[random.nextInt(bytes.length)] ^= (byte) (1 + random.nextInt(255));
                Files.write(cacheFile(), random.nextBoolean() ? bytes : Arrays.copyOf(bytes, bytes.length / 2));
            }
        }
        return "change " + choice;
    }

    /** The file keeps its vector if it has one, so that an earlier audit may have cached it. */
    private DeleteFile addVector(DataFile file) throws IOException {
        if (!vectors.containsKey(file.location())) {
            DeleteFile vector = table.vectorFor(file.location());
            table.api()
                    .newRowDelta()
                    .addDeletes(vector)
                    .validateFromSnapshot(table.api().currentSnapshot().snapshotId())
                    .commit();
            vectors.put(file.location(), vector);
        }
        return vectors.get(file.location());
    }

    private void damageVector(DeleteFile vector, Random random) {
        byte[] bytes = table.read(vector.location());
        bytes[(int) (vector.contentOffset() + random.nextLong(vector.contentSizeInBytes()))] ^= 1;
        table.write(vector.location(), bytes);
    }

    @Test
    void findsAVectorThatWasDamagedAfterItWasCached() throws IOException {
        table = s3.newTable(3);
        DeleteFile vector = addVector(table.append(newFile()));
        runCached();
        assertThat(runCached().err()).contains("spared reading 2 of 2 files");

        damageVector(vector, new Random(1));

        assertThat(runCached().out()).contains("error[deletes-invalid]");
    }

    @Test
    void readsOnlyTheNewFile() {
        IntStream.range(0, 5).forEach(_ -> table.append(newFile()));
        assertThat(runCached().err()).contains("spared reading 0 of 5 files");
        String added = table.append(newFile()).location();
        table.prune();
        int before = s3.requests().size();

        Finished cached = runCached();

        assertThat(s3.requests().stream().skip(before))
                .filteredOn(request -> request.contains("/data/"))
                .containsExactly("GET " + added + " ranged");
        assertThat(cached.err()).contains("spared reading 5 of 6 files");
        assertThat(cached.out()).isEqualTo(run().out());
    }

    @Test
    void findsAFileThatWasOverwrittenWithOneOfTheSameSize() {
        DataFile file = table.append(newFile());
        assertThat(runCached().code()).isZero();

        table.write(file.location(), bytesOf(7));

        assertThat(bytesOf(7)).hasSize((int) file.fileSizeInBytes());
        assertThat(runCached().out()).contains("error[stats-differ]");
        assertThat(runCached().out()).contains("error[stats-differ]");
    }

    @Test
    void aPlainAuditDoesNotSpeakForADeepOne() {
        table.append(newFile());
        runCached();
        assertThat(runCached("--deep").err()).contains("spared reading 0 of 1 file");
        assertThat(runCached("--deep").err()).contains("spared reading 1 of 1 file");
        assertThat(runCached().err()).contains("spared reading 1 of 1 file");
    }

    @Test
    void readsTheFilesIfListingIsDenied() {
        DataFile file = table.append(newFile());
        runCached();
        s3.denyListing();
        assertThat(runCached().err()).contains("spared reading 0 of 1 file", "s3:ListBucket");
        table.io().deleteFile(file.location());
        assertThat(runCached().out()).contains("error[file-missing]");
    }

    @Test
    void readsEachFileAgainAfterSixtyDays() {
        String path = table.append(newFile()).location();
        for (int day : List.of(0, 30, 59, 61, 62)) {
            cached(EVERYTHING, InstantSource.offset(InstantSource.system(), Duration.ofDays(day - 62)));
        }
        assertThat(s3.requests()).filteredOn(request -> request.contains(path)).hasSize(2);
    }

    @Test
    void holdsNoValueAndNoPath() throws IOException {
        table.api().updateSpec().addField("b").commit();
        byte[] bytes = bytesOf(987_654_321);
        String path = table.api().location() + "/data/b=123456789/secret.parquet";
        table.write(path, bytes);
        table.append(
                table.describe(bytes).withPath(path).withPartitionPath("b=1").withMetrics(bounds(987_654_321)));
        runCached();

        assertThat(runCached().err()).contains("spared reading 1 of 1 file");
        try (InputStream in = new GZIPInputStream(Files.newInputStream(cacheFile()))) {
            assertThat(new String(in.readAllBytes(), UTF_8)).doesNotContain("987654321", "123456789", "secret");
        }
    }

    @Test
    void auditsThatRunAtOnceShareTheFolder() {
        IntStream.range(0, 5).forEach(_ -> table.append(newFile()));
        TableAudit full = audit();

        assertThat(IntStream.range(0, 12)
                        .boxed()
                        .gather(Gatherers.mapConcurrent(4, _ -> cached(EVERYTHING, InstantSource.system()))))
                .containsOnly(full);
        assertThat(runCached().err()).contains("spared reading 5 of 5 files");
    }

    @Test
    void refusesAFileAsItsFolderAndDeletesOnlyItsOwnOldFiles() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");
        Path old = Files.writeString(folder.resolve("dropped.fieldproof-cache"), "");
        Stream.of(notes, old)
                .forEach(file -> assertThat(file.toFile().setLastModified(1)).isTrue());

        assertThat(run("--cache", notes.toString()).code()).isEqualTo(2);
        runCached();

        assertThat(notes).hasContent("mine");
        assertThat(old).doesNotExist();
    }

    private TableAudit cached(Auditor.Options options, InstantSource clock) {
        return new Auditor(
                        store,
                        options,
                        Optional.empty(),
                        Optional.of(new AuditCache(folder, Build.version(), clock)),
                        Progress.silent())
                .audit("t", Optional.empty(), table.metadataFile());
    }

    private Finished runCached(String... flags) {
        return run(ObjectArrays.concat(flags, "--cache=" + folder));
    }

    private Path cacheFile() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.findFirst().orElseThrow();
        }
    }

    private DataFile recreated(DataFile file) {
        table.write(file.location(), new byte[0]);
        return file;
    }

    private DataFiles.Builder newFile() {
        return table.describe(bytesOf(5)).withMetrics(bounds(5));
    }

    private byte[] bytesOf(int a) {
        return HandmadeFile.write(
                FileFormat.PARQUET,
                table.api().schemas().get(0),
                List.of(List.of(Value.Exact.of(a), Value.Exact.of(1), Value.NULL)));
    }

    private static Metrics bounds(int a) {
        Map<Integer, ByteBuffer> bound = Map.of(1, Conversions.toByteBuffer(Types.IntegerType.get(), a));
        return new Metrics(1L, null, null, null, null, bound, bound);
    }
}
