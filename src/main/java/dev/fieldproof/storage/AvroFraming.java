package dev.fieldproof.storage;

import dev.fieldproof.model.DamagedFileException;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/**
 * Walks an Avro file's lengths without decoding it. Avro's own reader allocates whatever a block claims, and takes a
 * file that was cut short for one that has ended.
 */
final class AvroFraming {
    private AvroFraming() {}

    /** Gives the length of the header, which holds the schema. */
    static int check(String path, byte[] file) {
        int magic = DataFileConstants.MAGIC.length;
        if (file.length < magic || !Arrays.equals(file, 0, magic, DataFileConstants.MAGIC, 0, magic)) {
            throw new DamagedFileException(path, "it does not start as an Avro file does");
        }
        BinaryDecoder in = DecoderFactory.get().binaryDecoder(file, magic, file.length - magic, null);
        try {
            for (long entries = in.skipMap(); entries > 0; entries = in.skipMap()) {
                for (long i = 0; i < entries; i++) {
                    skipSized(in);
                    skipSized(in);
                }
            }
            in.skipFixed(DataFileConstants.SYNC_SIZE);
            int header = file.length - in.inputStream().available();
            while (!in.isEnd()) {
                in.readLong();
                skipSized(in);
                in.skipFixed(DataFileConstants.SYNC_SIZE);
            }
            return header;
        } catch (IOException e) {
            throw new DamagedFileException(path, "it is cut short, or a length in it is wrong");
        }
    }

    private static void skipSized(BinaryDecoder in) throws IOException {
        int length = in.readInt();
        if (length < 0) {
            throw new EOFException();
        }
        in.skipFixed(length);
    }
}
