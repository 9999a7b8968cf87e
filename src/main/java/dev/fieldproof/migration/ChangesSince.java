package dev.fieldproof.migration;

import static java.util.stream.Collectors.toSet;

import dev.fieldproof.text.InvalidInputException;
import dev.fieldproof.text.TextFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Compares the migrations in the working tree with those of a commit, changeset by changeset. */
final class ChangesSince {
    private final String ref;
    private final Function<TextFile, SqlFile> reader;
    private final List<String> warnings;
    private final List<CommittedFiles> committed = new ArrayList<>();
    /** The commit's changesets in the files that have changed, until one in the working tree answers for each. */
    private final Map<Key, Old> unmatched = new LinkedHashMap<>();

    private final List<Changeset> pending = new ArrayList<>();
    private final List<Deployment.Conflict> conflicts = new ArrayList<>();
    private final Map<CommittedFiles, CommittedFiles> forkPoints = new HashMap<>();

    private record Key(Path file, Optional<String> id) {
        static Key of(Changeset changeset) {
            return new Key(MigrationPaths.key(changeset.forward().path()), changeset.id());
        }
    }

    private record Old(Changeset changeset, CommittedFiles commit) {
        Path path() {
            return changeset.forward().path();
        }

        List<String> texts() {
            return changeset.forward().texts();
        }
    }

    ChangesSince(Since since, List<Path> paths, Function<TextFile, SqlFile> reader, List<String> warnings) {
        this.ref = since.ref();
        this.reader = reader;
        this.warnings = warnings;
        for (Path path : paths) {
            since.commit(new Git(MigrationPaths.folderOf(path)))
                    .ifPresent(commit -> committed.add(new CommittedFiles(path, commit)));
        }
        for (CommittedFiles commit : committed) {
            for (Path file : commit.changed()) {
                read(commit, file).forEach(changeset -> unmatched.put(Key.of(changeset), new Old(changeset, commit)));
            }
        }
    }

    /** @param files those in the working tree, in order */
    Deployment deployment(List<Path> files) {
        Set<Path> changed = committed.stream()
                .flatMap(commit -> commit.changed().stream())
                .map(MigrationPaths::key)
                .collect(toSet());
        for (Path file : files) {
            if (changed.contains(MigrationPaths.key(file))
                    || committed.stream().noneMatch(commit -> commit.has(file))) {
                reader.apply(TextFile.read(file)).changesetsWithIgnored().forEach(this::compare);
            }
        }
        unmatched.values().forEach(this::removed);
        return new Deployment(List.copyOf(pending), List.copyOf(conflicts), warnings);
    }

    private void compare(Changeset now) {
        Old old = unmatched.remove(movedFrom(now).orElse(Key.of(now)));
        List<String> texts = now.forward().texts();
        if (now.isIgnored()) {
            return;
        }
        if (old != null
                && (old.texts().equals(texts) || now.onEdit() == Changeset.OnEdit.IS_SKIPPED || isBehind(old, texts))) {
            return;
        }
        if (old == null || now.onEdit() == Changeset.OnEdit.RUNS_AGAIN) {
            pending.add(now);
        } else {
            int first = Arrays.mismatch(old.texts().toArray(), texts.toArray());
            conflicts.add(new Deployment.Conflict(
                    (first < texts.size() ? now : old.changeset()).forward().unparsed(first),
                    now.title() + " has run already, but its statements differ from those in " + ref
                            + ". Restore it, and put the change in a new one"));
        }
    }

    /** Liquibase knows a changeset by its file's path too, so that one cannot move. */
    private Optional<Key> movedFrom(Changeset now) {
        Path file = now.forward().path();
        if (now.id().isPresent() || unmatched.containsKey(Key.of(now))) {
            return Optional.empty();
        }
        return unmatched.values().stream()
                .filter(old -> !Files.exists(old.path())
                        && MigrationFolder.isSameMigration(old.path(), file)
                        && old.texts().equals(now.forward().texts()))
                .map(old -> Key.of(old.changeset()))
                .findFirst();
    }

    private void removed(Old old) {
        if (!old.texts().isEmpty() && !isBehind(old, List.of())) {
            conflicts.add(new Deployment.Conflict(
                    old.changeset().forward().unparsed(0),
                    old.changeset().title() + " is in " + ref
                            + " and has run already, but it was removed. Restore it"));
        }
    }

    /** Whether the difference is not this branch's doing, because the other branch has moved on since they parted. */
    private boolean isBehind(Old old, List<String> now) {
        CommittedFiles fork = forkPoints.computeIfAbsent(old.commit(), CommittedFiles::atForkPoint);
        List<String> then = (fork.has(old.path()) ? read(fork, old.path()) : List.<Changeset>of())
                .stream()
                        .filter(changeset ->
                                changeset.id().equals(old.changeset().id()))
                        .flatMap(changeset -> changeset.forward().texts().stream())
                        .toList();
        if (then.equals(now)) {
            warnings.add("this branch is behind " + ref + ", which has a newer " + old.path());
        }
        return then.equals(now);
    }

    private List<Changeset> read(CommittedFiles commit, Path file) {
        SqlFile sql = reader.apply(commit.read(file));
        try {
            return sql.changesets();
        } catch (InvalidInputException _) {
            // No tool can have run a file with wrong markers, so the corrected one is new.
            return List.of();
        }
    }
}
