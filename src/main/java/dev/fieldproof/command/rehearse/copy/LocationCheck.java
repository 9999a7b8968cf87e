package dev.fieldproof.command.rehearse.copy;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.fieldproof.command.rehearse.plan.SourceLake;
import dev.fieldproof.model.TableName;
import java.util.Comparator;
import java.util.Optional;

/** The copy's tables get folders of their own, so whether the source would take a {@code location} is worked out here. */
record LocationCheck(SourceLake source, Lineage lineage) {
    /**
     * Why Trino would refuse to create the table.
     *
     * @throws EnvironmentException if the folder cannot be listed
     */
    Optional<String> refusal(TableName table, String location) {
        String folder = CharMatcher.is('/').trimTrailingFrom(location);
        if (lineage.exists(table)) {
            return lineage.history(table)
                    .location()
                    .filter(own -> !isInside(own, folder) || !isInside(folder, own))
                    .map(own ->
                            "INVALID_TABLE_PROPERTY: the location does not match that of the existing table, " + own);
        }
        boolean taken = lineage.tables().values().stream()
                .flatMap(history -> history.location().stream())
                .anyMatch(other -> isInside(other, folder));
        // DROP TABLE deletes the table's folder.
        boolean vacated = source.tables().keySet().stream()
                .anyMatch(name -> lineage.nameOf(name).isEmpty()
                        && isInside(
                                folder,
                                requireNonNull(source.tables().get(name))
                                        .metadata()
                                        .location()));
        return taken || (!vacated && source.hasFilesUnder(folder))
                ? Optional.of("ICEBERG_FILESYSTEM_ERROR: Cannot create a table on a non-empty location: " + folder)
                : Optional.empty();
    }

    /** Another table that has files in this one's folder. */
    Optional<TableName> inFolderOf(TableName table) {
        return lineage.history(table)
                .location()
                .flatMap(folder -> lineage.tables().keySet().stream()
                        .filter(other -> !other.equals(table)
                                && lineage.history(other).folders().anyMatch(own -> isInside(own, folder)))
                        .min(Comparator.comparing(TableName::toString)));
    }

    private static boolean isInside(String path, String folder) {
        return (path + "/").startsWith(CharMatcher.is('/').trimTrailingFrom(folder) + "/");
    }
}
