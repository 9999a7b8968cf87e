package dev.fieldproof.command.rehearse.plan;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.fieldproof.base.Words;
import dev.fieldproof.impact.RowDigest;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.FileTotals;
import dev.fieldproof.model.FileVisitor;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Metadata;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Counts a table's files and rows, and keeps the files for as long as they are few enough to copy them all. */
final class WholeFiles implements FileVisitor {
    static final int MAX_FILES = 2_000;
    private static final long MAX_BYTES = 512L << 20;
    /** A file is held in memory while it is copied. */
    private static final long MAX_FILE_BYTES = 64L << 20;
    /** A table's files may hold this many times more rows than are live. */
    private static final int DELETED_FACTOR = 2;

    private final List<LiveFile> files = new ArrayList<>();
    private FileTotals data = FileTotals.NONE;
    private final Multiset<ContentFile.Partition> partitions = HashMultiset.create();
    private long count;
    private long bytes;
    private long deleted;
    private boolean listedAll = true;

    @Override
    public void listed(ContentFile file) {
        count++;
        partitions.add(file.partition());
        bytes += file.size();
        if (file.isData()) {
            data = data.plus(FileTotals.of(file));
        } else if (!(file.content() instanceof ContentFile.EqualityDeletes)) {
            deleted += file.rows();
        }
    }

    @Override
    public void inspected(LiveFile file) {
        if (files.size() < MAX_FILES) {
            files.add(file);
        }
    }

    @Override
    public void damaged(DamagedFileException damage) {
        listedAll = false;
    }

    @Override
    public void encrypted(String path) {
        listedAll = false;
    }

    FileTotals data() {
        return data;
    }

    long bytes() {
        return bytes;
    }

    /** A compaction may write to each partition that has more than one file. */
    long partitionsToCompact() {
        return partitions.entrySet().stream()
                .filter(partition -> partition.getCount() > 1)
                .count();
    }

    /** At most how many partitions a rewrite of all rows would write to. Rows of an older spec may each go to another. */
    long partitionsToRewrite(Metadata.Spec current) {
        if (current.fields().isEmpty()) {
            return 1;
        }
        return partitions.elementSet().stream().allMatch(partition -> partition.specId() == current.id())
                ? partitions.elementSet().size()
                : data.rows();
    }

    boolean hasDeletes() {
        return count > data.files();
    }

    /** Equality deletes do not say how many rows they remove. */
    long rows() {
        return Math.max(0, data.rows() - deleted);
    }

    boolean isEmpty() {
        return listedAll && data.rows() == 0;
    }

    /** Why a table that has few enough rows cannot be copied whole. */
    Optional<String> obstacle(int rowLimit, int fields) {
        if (count > MAX_FILES || bytes > MAX_BYTES) {
            return Optional.of(
                    "it has more than " + Words.count(MAX_FILES, "file") + " or " + (MAX_BYTES >> 20) + " MB");
        }
        if (files.stream().anyMatch(file -> file.size() > MAX_FILE_BYTES)) {
            return Optional.of("it has a file of more than " + (MAX_FILE_BYTES >> 20) + " MB");
        }
        if (data.rows() > (long) DELETED_FACTOR * Math.max(rowLimit, CopyOptions.DEFAULT_ROWS)) {
            return Optional.of("its files hold " + Words.count(data.rows(), "row") + ", most of them deleted");
        }
        if (rows() * fields > RowDigest.MAX_VALUES) {
            return Optional.of("it has more than " + Words.count(RowDigest.MAX_VALUES, "value"));
        }
        return listedAll && files.size() == count && files.stream().allMatch(WholeFiles::isReadable)
                ? Optional.empty()
                : Optional.of("not all of its files can be read");
    }

    private static boolean isReadable(LiveFile file) {
        return file.footer().isPresent() || file.isReadableVector();
    }

    List<LiveFile> files() {
        return files;
    }
}
