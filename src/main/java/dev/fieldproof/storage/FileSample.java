package dev.fieldproof.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.fieldproof.model.ContentFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;

/**
 * Picks files to open, the same ones every time. They are taken in turn from each schema and partition spec that
 * files were added under, so that a few old files are not drowned out by many new ones.
 */
public final class FileSample {
    private final int size;
    private final Map<Era, TreeMap<Long, ContentFile>> eras = new LinkedHashMap<>();

    private record Era(OptionalInt schema, int spec) {}

    public FileSample(int size) {
        this.size = size;
    }

    public void offer(ContentFile file) {
        TreeMap<Long, ContentFile> kept =
                eras.computeIfAbsent(new Era(file.addedUnder(), file.partition().specId()), _ -> new TreeMap<>());
        kept.put(Hashing.farmHashFingerprint64().hashString(file.path(), UTF_8).asLong(), file);
        if (kept.size() > size) {
            kept.pollLastEntry();
        }
    }

    public List<ContentFile> chosen() {
        Deque<Iterator<ContentFile>> turns = new ArrayDeque<>();
        eras.values().forEach(era -> turns.add(era.values().iterator()));
        List<ContentFile> chosen = new ArrayList<>();
        while (chosen.size() < size && !turns.isEmpty()) {
            Iterator<ContentFile> era = turns.remove();
            chosen.add(era.next());
            if (era.hasNext()) {
                turns.add(era);
            }
        }
        return chosen;
    }
}
