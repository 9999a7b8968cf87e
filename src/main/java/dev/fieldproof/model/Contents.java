package dev.fieldproof.model;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What files hold. It is the seam between the code that judges rows and the code that fetches them. */
public interface Contents {
    /**
     * A Parquet file's rows, each with a value for every column of its footer.
     *
     * @throws DamagedFileException if the file is gone or cannot be decoded
     */
    List<List<Value>> rows(ContentFile file);

    /** The same rows, fetched only as they are consumed. The caller closes the stream. */
    default Stream<List<Value>> stream(ContentFile file) {
        return rows(file).stream();
    }

    Set<Long> deletedPositions(ContentFile file, ContentFile.DeletionVector vector);
}
