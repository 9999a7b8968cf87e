package dev.fieldproof.format;

import java.util.Arrays;

/** A file of which any range can be fetched. */
public interface RangedFile {
    String path();

    long size();

    /** Exactly these bytes, which must lie inside the file. */
    byte[] read(long offset, int length);

    static RangedFile of(String path, byte[] bytes) {
        return new RangedFile() {
            @Override
            public String path() {
                return path;
            }

            @Override
            public long size() {
                return bytes.length;
            }

            @Override
            public byte[] read(long offset, int length) {
                return Arrays.copyOfRange(bytes, (int) offset, (int) offset + length);
            }
        };
    }
}
