package dev.fieldproof.model;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A table at one moment: its metadata and the live files of its main branch, oldest first. */
public record Observation(TableName name, Metadata metadata, List<LiveFile> files) {
    public Observation {
        files = List.copyOf(files);
    }

    public Schema schema() {
        return metadata.schema();
    }

    public List<LiveFile> dataFiles() {
        return files.stream().filter(file -> file.entry().isData()).toList();
    }

    public List<LiveFile> deleteFiles() {
        return files.stream().filter(file -> !file.entry().isData()).toList();
    }

    public FooterCounts footerCounts() {
        return FooterCounts.of(dataFiles());
    }

    /** A name can pass to another table; a UUID cannot. */
    public boolean isSameTable(Observation other) {
        return metadata.uuid().equals(other.metadata.uuid());
    }

    /** The data files that are live here and were not in an earlier observation. */
    public List<LiveFile> addedSince(Optional<Observation> earlier) {
        Set<String> old = earlier.stream()
                .flatMap(observation -> observation.files.stream())
                .map(LiveFile::path)
                .collect(toSet());
        return dataFiles().stream().filter(file -> !old.contains(file.path())).toList();
    }
}
