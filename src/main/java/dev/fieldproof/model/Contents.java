package dev.fieldproof.model;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What files hold. It is the seam between the code that judges rows and the code that fetches them. */
public interface Contents {
    /** A file's rows, each with a value for every column of its footer. Those of a large file are fetched only as they are consumed.
     * @throws DamagedFileException if the file is gone or cannot be decoded, which may show only in the stream */
    Stream<List<Value>> rows(ContentFile file);

    Set<Long> deletedPositions(ContentFile file, ContentFile.DeletionVector vector);
}
