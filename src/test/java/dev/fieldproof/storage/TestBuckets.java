package dev.fieldproof.storage;

import java.util.List;

/** Lets tests in other packages see what a bucket holds. */
public final class TestBuckets {
    private TestBuckets() {}

    /** A line for each object, which changes when the object does. */
    public static List<String> objects(ObjectStore store, String bucket) {
        return store.client().listObjectsV2Paginator(request -> request.bucket(bucket)).contents().stream()
                .map(object -> object.key() + " " + object.eTag() + " " + object.lastModified())
                .toList();
    }
}
