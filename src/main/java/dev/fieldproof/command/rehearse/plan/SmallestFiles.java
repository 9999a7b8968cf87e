package dev.fieldproof.command.rehearse.plan;

import dev.fieldproof.impact.Gap;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.DamagedFileException;
import dev.fieldproof.model.FileVisitor;
import dev.fieldproof.model.FooterSchema;
import dev.fieldproof.model.LiveFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BinaryOperator;

/** Keeps the smallest file of each kind, and what kept a manifest from being read. */
final class SmallestFiles implements FileVisitor {
    /** A file with no rows shows nothing, so it comes last. */
    private static final Comparator<LiveFile> BEST_FIRST = Comparator.<LiveFile, Boolean>comparing(
                    file -> file.entry().rows() == 0)
            .thenComparingLong(LiveFile::size)
            .thenComparing(LiveFile::path);

    private final Map<Kind, LiveFile> smallest = new HashMap<>();
    private Optional<String> unlisted = Optional.empty();

    private sealed interface Kind {}

    private record Data(FooterSchema footer, int specId) implements Kind {}

    private record Deletes(ContentFile.Content content, FooterSchema footer) implements Kind {}

    private record Vectors() implements Kind {}

    private record Unread(boolean data, OptionalInt addedUnder) implements Kind {}

    @Override
    public void inspected(LiveFile file) {
        smallest.merge(kind(file), file, BinaryOperator.minBy(BEST_FIRST));
    }

    @Override
    public void damaged(DamagedFileException damage) {
        unlisted = Optional.of(damage.summary());
    }

    @Override
    public void encrypted(String path) {
        unlisted = Optional.of(path + " is encrypted");
    }

    /** Oldest first. */
    List<LiveFile> all() {
        return smallest.values().stream()
                .sorted(Comparator.comparingLong((LiveFile file) -> file.entry().sequenceNumber())
                        .thenComparing(LiveFile::path))
                .toList();
    }

    List<LiveFile> copyable() {
        return all().stream().filter(file -> !(kind(file) instanceof Unread)).toList();
    }

    List<Gap> gaps() {
        List<Gap> gaps = new ArrayList<>();
        unlisted.ifPresent(reason -> gaps.add(new Gap(Gap.Kind.FILES_UNREAD, "not every file is known: " + reason)));
        unlisted.or(() -> all().stream()
                        .filter(file -> kind(file) instanceof Unread)
                        .findFirst()
                        .map(LiveFile::whyUnread))
                .ifPresent(reason ->
                        gaps.add(new Gap(Gap.Kind.NOT_COMPARED, "not every kind of file could be copied: " + reason)));
        return gaps;
    }

    private static Kind kind(LiveFile file) {
        ContentFile entry = file.entry();
        if (file.isReadableVector()) {
            return new Vectors();
        }
        return file.footerSchema()
                .<Kind>map(footer -> entry.isData()
                        ? new Data(footer, entry.partition().specId())
                        : new Deletes(entry.content(), footer))
                .orElseGet(() -> new Unread(entry.isData(), entry.addedUnder()));
    }
}
