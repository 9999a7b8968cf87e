package dev.fieldproof.table;

import com.google.common.collect.ImmutableMap;
import dev.fieldproof.base.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How many live data files and rows have each shape. It stays small however many files there are. */
public record Census(Map<Shape, Tally> shapes) {
    public record Tally(long files, long rows) {
        public static final Tally NONE = new Tally(0, 0);

        public static Tally of(ContentFile file) {
            return new Tally(1, file.rows());
        }

        public Tally plus(Tally other) {
            return new Tally(files + other.files, rows + other.rows);
        }

        @Override
        public String toString() {
            return Words.count(files, "file") + ", " + Words.count(rows, "row");
        }
    }

    public Census {
        shapes = ImmutableMap.copyOf(shapes);
    }

    /** Files whose footers were not read are left out. */
    public static Census of(List<LiveFile> dataFiles) {
        Map<Shape, Tally> shapes = new LinkedHashMap<>();
        dataFiles.forEach(file ->
                file.shape().ifPresent(shape -> shapes.merge(shape, Tally.of(file.entry()), Tally::plus)));
        return new Census(shapes);
    }
}
