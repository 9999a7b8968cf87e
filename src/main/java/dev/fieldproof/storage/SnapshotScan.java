package dev.fieldproof.storage;

import static java.util.Objects.requireNonNullElse;

import dev.fieldproof.base.Cancelled;
import dev.fieldproof.base.Progress;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.EncryptedFileException;
import dev.fieldproof.model.FileVisitor;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Metadata;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.apache.iceberg.ManifestFile;

/** Goes through the files of a snapshot of any size, keeping none.
 * @param sample how many data files to open; empty for all */
public record SnapshotScan(ObjectStore store, OptionalInt sample, Progress progress, List<FileVisitor> visitors) {
    /** Enough to hide a distant store's latency. */
    public static final int REQUESTS = 32;

    public void run(StoredTable table, Metadata.Snapshot snapshot) {
        try {
            scan(table, table.manifests(snapshot));
        } catch (DamagedFileException manifestList) {
            visitors.forEach(visitor -> visitor.damaged(manifestList));
        } catch (EncryptedFileException manifestList) {
            visitors.forEach(visitor -> visitor.encrypted(manifestList.path()));
        } finally {
            progress.clear();
        }
    }

    private void scan(StoredTable table, List<ManifestFile> manifests) {
        long total =
                Math.min(manifests.stream().mapToLong(SnapshotScan::liveFiles).sum(), sample.orElse(Integer.MAX_VALUE));
        Stream<ContentFile> files = manifests.stream().mapMulti((manifest, next) -> list(table, manifest, next));
        if (sample.isPresent()) {
            files = FileSample.of(files, sample.getAsInt()).stream();
        }
        FooterReader footers = new FooterReader(store);
        AtomicLong done = new AtomicLong();
        files.gather(Gatherers.mapConcurrent(REQUESTS, file -> new LiveFile(file, footers.inspect(file))))
                .forEach(file -> {
                    Cancelled.throwIfInterrupted();
                    visitors.forEach(visitor -> visitor.inspected(file));
                    progress.update("Reading footers", Math.min(done.incrementAndGet(), total), total);
                });
    }

    private void list(StoredTable table, ManifestFile manifest, Consumer<ContentFile> next) {
        try {
            table.forEachFile(manifest, file -> {
                visitors.forEach(visitor -> visitor.listed(file));
                next.accept(file);
            });
        } catch (DamagedFileException e) {
            visitors.forEach(visitor -> visitor.damaged(e));
        } catch (EncryptedFileException e) {
            visitors.forEach(visitor -> visitor.encrypted(e.path()));
        }
    }

    /** Zero where a version 1 table does not say. */
    private static long liveFiles(ManifestFile manifest) {
        return (long) requireNonNullElse(manifest.addedFilesCount(), 0)
                + requireNonNullElse(manifest.existingFilesCount(), 0);
    }
}
