package dev.fieldproof.model;

import dev.fieldproof.base.Words;

/** A number of files, and the rows in them. */
public record FileTotals(long files, long rows) {
    public static final FileTotals NONE = new FileTotals(0, 0);

    public static FileTotals of(ContentFile file) {
        return new FileTotals(1, file.rows());
    }

    public FileTotals plus(FileTotals other) {
        return new FileTotals(files + other.files, rows + other.rows);
    }

    @Override
    public String toString() {
        return Words.count(files, "file") + ", " + Words.count(rows, "row");
    }
}
