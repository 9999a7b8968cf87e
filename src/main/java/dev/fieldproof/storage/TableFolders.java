package dev.fieldproof.storage;

import com.google.common.collect.Maps;
import dev.fieldproof.model.Metadata;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A table's folders, all files in them, and the other tables that lie among those files. */
final class TableFolders {
    /** The metadata of an Iceberg, Delta Lake or Hudi table, under that table's folder. */
    private static final Pattern TABLE_MARKER =
            Pattern.compile("(?s)(.*)/(metadata/[^/]*\\.metadata\\.json(\\.gz)?|_delta_log/.*|\\.hoodie/.*)");

    private final String location;
    /** Those to which the table's writers write. */
    private final List<String> written;

    private final List<String> listed;
    private final Map<String, Instant> files = new LinkedHashMap<>();
    private final Set<String> otherTables = new TreeSet<>();

    TableFolders(ObjectStore store, Metadata table) {
        location = table.location();
        List<String> configured = configured(table);
        written = Stream.concat(Stream.of(location + "/data", location + "/metadata"), configured.stream())
                .toList();
        listed = Stream.concat(Stream.of(location), configured.stream().filter(folder -> !isUnder(folder, location)))
                .distinct()
                .toList();
        listed.forEach(folder -> files.putAll(store.list(folder, Store.Listed::modified)));
        for (String path : files.keySet()) {
            Matcher marker = TABLE_MARKER.matcher(path);
            if (marker.matches()
                    && written.stream()
                            .noneMatch(folder ->
                                    isUnder(folder, marker.group(1) + "/metadata") && isUnder(path, folder))) {
                otherTables.add(marker.group(1));
            }
        }
    }

    /** The folders to which the table's properties send its writers. */
    static List<String> configured(Metadata table) {
        return Stream.of(
                        "write.data.path",
                        "write.metadata.path",
                        "write.object-storage.path",
                        "write.folder-storage.path")
                .flatMap(property -> Stream.ofNullable(table.properties().get(property)))
                .map(folder -> folder.replaceFirst("/+$", ""))
                .toList();
    }

    List<String> listed() {
        return listed;
    }

    List<String> otherTables() {
        return List.copyOf(otherTables);
    }

    /** With their times of modification. Another table's files are left out, if its folder tells them from this table's. */
    Map<String, Instant> files() {
        List<String> separate = otherTables.stream()
                .filter(other -> written.stream().noneMatch(folder -> isUnder(folder, other)))
                .toList();
        return Maps.filterKeys(files, path -> !isUnderAny(path, separate));
    }

    /** For a file that the table refers to. */
    boolean isBorrowed(String path) {
        return !isUnderAny(path, listed) || isUnderAny(path, otherTables);
    }

    /** For a file that the table does not refer to. A name that ends with a slash only marks a folder. */
    boolean isForeign(String path) {
        return !path.endsWith("/") && !isUnderAny(path, written);
    }

    private static boolean isUnderAny(String path, Collection<String> folders) {
        return folders.stream().anyMatch(folder -> isUnder(path, folder));
    }

    private static boolean isUnder(String path, String folder) {
        return (ObjectStore.canonical(path) + "/")
                .startsWith(ObjectStore.canonical(folder).replaceFirst("/*$", "/"));
    }
}
