package dev.fieldproof.command.rehearse;

import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.FileVisitor;
import dev.fieldproof.model.FooterSchema;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.storage.TableCopy;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** Keeps the smallest data file of each footer schema and partition spec. */
final class SmallestFiles implements FileVisitor {
    /** A file with no rows shows nothing, so it comes last. */
    private static final Comparator<LiveFile> BEST_FIRST = Comparator.<LiveFile, Boolean>comparing(
                    file -> file.entry().rows() == 0)
            .thenComparingLong(LiveFile::size)
            .thenComparing(LiveFile::path);

    private final Map<Kind, LiveFile> smallest = new HashMap<>();

    private record Kind(FooterSchema footer, int specId) {}

    @Override
    public void inspected(LiveFile file) {
        if (file.entry().isData()) {
            file.footerSchema()
                    .ifPresent(footer -> smallest.merge(
                            new Kind(footer, file.entry().partition().specId()),
                            file,
                            BinaryOperator.minBy(BEST_FIRST)));
        }
    }

    List<LiveFile> all() {
        return smallest.values().stream()
                .sorted(Comparator.comparingLong((LiveFile file) -> file.entry().sequenceNumber())
                        .thenComparing(LiveFile::path))
                .toList();
    }

    List<ContentFile> copyable() {
        return smallest.values().stream()
                .filter(file -> file.size() <= TableCopy.MAX_FILE_BYTES)
                .map(LiveFile::entry)
                .toList();
    }

    int tooLarge() {
        return smallest.size() - copyable().size();
    }
}
