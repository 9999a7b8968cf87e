package dev.fieldproof.command.explore;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.fieldproof.base.AtomicFiles;
import dev.fieldproof.base.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The distinct findings of a run, each in its own file from the moment it is known. */
final class DefectFiles {
    private record Entry(Defect finding, Path file) {}

    private final Path folder;
    private final String origin;
    private final List<Entry> entries = new ArrayList<>();
    private final Multiset<Entry> sightings = HashMultiset.create();

    /** @param origin says in each file where it was found */
    DefectFiles(Path folder, String origin) {
        this.folder = folder;
        this.origin = origin;
    }

    /** Counts a sighting with the finding that explains it, if one does. */
    boolean absorb(Defect sighting) {
        Optional<Entry> known = entries.stream()
                .filter(entry -> entry.finding().explains(sighting))
                .findFirst();
        known.ifPresent(sightings::add);
        return known.isPresent();
    }

    /** @param remark a sentence for the file's description, or nothing */
    Path add(Defect finding, String remark) {
        String stem = finding.title()
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", " ")
                .strip()
                .replace(' ', '-');
        Path file = Stream.iterate(1, number -> number + 1)
                .map(number -> folder.resolve(stem + (number == 1 ? "" : "-" + number) + ".yaml"))
                .filter(candidate ->
                        entries.stream().noneMatch(entry -> entry.file().equals(candidate)))
                .findFirst()
                .orElseThrow();
        String description =
                (origin + " " + remark).strip() + "\n" + finding.failure().evidence() + "\n";
        AtomicFiles.write(file, CaseFile.yaml(finding.subject(), finding.title(), description));
        Entry entry = new Entry(finding, file);
        entries.add(entry);
        sightings.add(entry);
        return file;
    }

    int size() {
        return entries.size();
    }

    List<String> describe() {
        return entries.stream()
                .map(entry -> entry.finding().title() + " ("
                        + Words.count(entry.finding().subject().statements().size(), "statement")
                        + ", seen in " + Words.count(sightings.count(entry), "case") + ")\n"
                        + (entry.file() + "\n" + entry.finding().failure().evidence()).indent(2))
                .toList();
    }
}
