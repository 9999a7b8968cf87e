package dev.fieldproof.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Streams;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.LiveFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How two sets of live files differ, by path, size and ETag.
 *
 * @param unproven those that look the same but have no ETag, which an overwrite of the same size would not show in
 */
public record FileDiff(
        List<LiveFile> added, List<LiveFile> removed, List<LiveFile> overwritten, List<LiveFile> unproven) {
    public static FileDiff between(List<LiveFile> before, List<LiveFile> after) {
        Map<String, LiveFile> old = before.stream().collect(toMap(LiveFile::path, file -> file, (first, _) -> first));
        Set<String> kept = after.stream().map(LiveFile::path).collect(toSet());
        List<LiveFile> added = new ArrayList<>();
        List<LiveFile> overwritten = new ArrayList<>();
        List<LiveFile> unproven = new ArrayList<>();
        for (LiveFile file : after) {
            LiveFile was = old.get(file.path());
            if (was == null) {
                added.add(file);
            } else if (was.size() != file.size() || !was.inspection().equals(file.inspection())) {
                overwritten.add(file);
            } else if (file.etag().isEmpty()) {
                unproven.add(file);
            }
        }
        return new FileDiff(
                added,
                before.stream().filter(file -> !kept.contains(file.path())).toList(),
                overwritten,
                unproven);
    }

    public boolean isEmpty() {
        return added.isEmpty() && removed.isEmpty() && overwritten.isEmpty();
    }

    public Check requireNone(Check.Subject subject) {
        if (!isEmpty()) {
            return failure(subject, "unchanged", "the live files changed: " + this);
        }
        return unproven.isEmpty()
                ? subject.passed("unchanged")
                : subject.skipped("paths and sizes are the same, but the store gives no ETag for "
                        + Words.count(unproven.size(), "file"));
    }

    public Check failure(Check.Subject subject, String expected, String message) {
        String files = Streams.concat(
                        lines("added", added), lines("removed", removed), lines("overwritten or gone", overwritten))
                .collect(joining("\n"));
        Check failed = subject.failed(expected, this, message).labelled(toString());
        return files.isEmpty() ? failed : failed.noting(files);
    }

    private static Stream<String> lines(String what, List<LiveFile> files) {
        return files.stream().limit(3).map(file -> what + ": " + file.path());
    }

    @Override
    public String toString() {
        return added.size() + " added, " + removed.size() + " removed"
                + (overwritten.isEmpty() ? "" : ", " + overwritten.size() + " overwritten in place");
    }
}
