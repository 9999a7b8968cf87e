package dev.fieldproof.format;

import java.io.ByteArrayOutputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;

/** All of Hadoop that ORC needs: one file to read, and one in memory to write. */
final class OneFileSystem extends FilterFileSystem {
    private final RangedFile file;
    private final ByteArrayOutputStream written = new ByteArrayOutputStream();

    OneFileSystem(RangedFile file) {
        this.file = file;
    }

    byte[] written() {
        return written.toByteArray();
    }

    @Override
    public FSDataOutputStream create(Path path, boolean overwrite, int buffer, short replicas, long block) {
        return new FSDataOutputStream(written, null);
    }

    @Override
    public short getDefaultReplication(Path path) {
        return 1;
    }

    @Override
    public FSDataInputStream open(Path path) {
        return new FSDataInputStream(new Input());
    }

    private final class Input extends FSInputStream {
        private long position;

        @Override
        public void seek(long to) {
            position = to;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public boolean seekToNewSource(long to) {
            return false;
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            int count = (int) Math.min(length, file.size() - position);
            if (count <= 0) {
                return length == 0 ? 0 : -1;
            }
            System.arraycopy(file.read(position, count), 0, target, offset, count);
            position += count;
            return count;
        }
    }
}
