package dev.fieldproof.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.ContentFile;
import dev.fieldproof.model.FooterSchema;
import dev.fieldproof.model.Inspection;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Value;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.jspecify.annotations.Nullable;

/**
 * The files of one table that an earlier audit found sound. Each is known by a hash of all that its examination rests on:
 * its manifest's entry, and the table's schemas and specs. A file in which the examiner found a fault is never kept, so no
 * message is. A fault that the footer alone shows is found again from the cached footer. Safe to share between threads.
 */
public final class TableCache {
    private final AuditCache cache;
    private final Path file;
    private final ObjectStore store;
    private final byte[] definition;
    private final List<String> folders;
    private final Map<HashCode, CacheFile.Entry> earlier;
    private final Map<HashCode, CacheFile.Entry> kept = new ConcurrentHashMap<>();
    private final Map<String, Set<HashCode>> listings = new ConcurrentHashMap<>();
    /** Files share a few lists of columns, which would otherwise fill the heap. */
    private final Interner<List<Column>> footers = Interners.newStrongInterner();

    TableCache(AuditCache cache, Path file, StoredTable table, ObjectStore store) {
        this.cache = cache;
        this.file = file;
        this.store = store;
        this.definition = hashOfDefinition(table.iceberg(), cache.release());
        this.earlier = CacheFile.read(file);
        String location = table.metadata().location().replaceFirst("/+$", "");
        this.folders = Stream.concat(
                        TableFolders.configured(table.metadata()).stream(), Stream.of(location + "/data", location))
                .toList();
    }

    /** What an earlier audit learned of this file, if a listing shows the same object. Otherwise it opens the file. */
    ExaminedFile get(StoredManifest.Entry entry, Supplier<ExaminedFile> open) {
        HashCode key = key(entry);
        CacheFile.Entry known = earlier.get(key);
        if (known != null && stillHolds(known, entry.file())) {
            kept.put(key, known);
            cache.countReused();
            return known.found();
        }
        ExaminedFile found = open.get();
        cache.countOpened();
        LiveFile live = new LiveFile(entry.file(), found.inspection());
        if (found.examination().sound() && live.etag().isPresent()) {
            kept.put(key, new CacheFile.Entry(withSharedColumns(found), addedUnder(live), cache.now()));
        }
        return found;
    }

    private boolean stillHolds(CacheFile.Entry known, ContentFile entry) {
        LiveFile live = new LiveFile(entry, known.found().inspection());
        return known.read().isAfter(cache.now().minus(AuditCache.MAX_AGE))
                && known.addedUnder().equals(addedUnder(live))
                && isListed(live);
    }

    /** It is not in the key, because it is lost when the file's snapshot expires, and matters only to a file without ids. */
    private static OptionalInt addedUnder(LiveFile file) {
        return file.footerSchema().map(FooterSchema::addedUnder).orElse(OptionalInt.empty());
    }

    /** Replaces the stored cache with the files that were asked for. A failure only makes the next audit slower. */
    public void save() {
        try {
            CacheFile.write(file, kept);
        } catch (EnvironmentException e) {
            cache.note("The cache was not updated: " + Words.reason(e));
        }
    }

    private ExaminedFile withSharedColumns(ExaminedFile found) {
        return found.inspection() instanceof Inspection.Footer footer
                ? new ExaminedFile(
                        new Inspection.Footer(
                                footers.intern(footer.columns()), footer.rows(), footer.size(), footer.etag()),
                        found.examination())
                : found;
    }

    private boolean isListed(LiveFile live) {
        return folders.stream()
                .filter(folder -> live.path().startsWith(folder + "/"))
                .findFirst()
                .map(folder -> listings.computeIfAbsent(folder, this::list))
                .orElse(Set.of())
                .contains(hashOfObject(live.path(), new ObjectStore.Version(live.size(), live.etag())));
    }

    private Set<HashCode> list(String folder) {
        Set<HashCode> objects = new HashSet<>();
        try {
            store.forEachUnder(folder, object -> {
                if (!object.archived()) {
                    objects.add(hashOfObject(object.path(), object.version()));
                }
            });
        } catch (EnvironmentException _) {
            cache.note("Some folders could not be listed, so their files were read: the cache needs s3:ListBucket");
        }
        return objects;
    }

    private static HashCode hashOfObject(String path, ObjectStore.Version version) {
        return Hashing.murmur3_128()
                .newHasher()
                .putLong(version.size())
                .putString(version.etag().orElse("") + "\n" + path, UTF_8)
                .hash();
    }

    private static byte[] hashOfDefinition(TableMetadata table, String release) {
        Hasher hash = Hashing.sha256().newHasher().putInt(table.formatVersion()).putInt(table.currentSchemaId());
        putText(hash, release);
        table.schemas().forEach(schema -> putText(hash, SchemaParser.toJson(schema)));
        table.specs().forEach(spec -> putText(hash, PartitionSpecParser.toJson(spec)));
        putText(hash, table.property(TableProperties.DEFAULT_NAME_MAPPING, ""));
        putText(hash, table.property(TableProperties.DEFAULT_FILE_FORMAT, ""));
        return hash.hash().asBytes();
    }

    private HashCode key(StoredManifest.Entry entry) {
        ContentFile listed = entry.file();
        org.apache.iceberg.ContentFile<?> raw = entry.raw();
        Hasher hash = Hashing.sha256().newHasher().putBytes(definition);
        hash.putLong(listed.size())
                .putLong(listed.rows())
                .putInt(listed.partition().specId());
        putText(hash, listed.path());
        putText(hash, listed.format() + listed.content() + raw.splitOffsets());
        putText(hash, Value.show(listed.partition().values()));
        Stream.of(raw.valueCounts(), raw.nullValueCounts(), raw.nanValueCounts())
                .forEach(counts -> putMetric(hash, counts, hash::putLong));
        Stream.of(raw.lowerBounds(), raw.upperBounds())
                .forEach(bounds -> putMetric(
                        hash, bounds, bound -> hash.putInt(bound.remaining()).putBytes(bound.duplicate())));
        return hash.hash();
    }

    private static <T> void putMetric(Hasher hash, @Nullable Map<Integer, T> metric, Consumer<T> putValue) {
        Map<Integer, T> byId = metric == null ? Map.of() : new TreeMap<>(metric);
        hash.putInt(byId.size());
        byId.forEach((id, value) -> {
            hash.putInt(id);
            putValue.accept(value);
        });
    }

    private static void putText(Hasher hash, String text) {
        hash.putInt(text.length()).putString(text, UTF_8);
    }
}
