package dev.fieldproof.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fieldproof.base.UsageException;
import dev.fieldproof.base.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** A text file that a user wrote. It remembers its encoding, so that an edit can leave all other bytes alone. */
public final class Source {
    public static final int MAX_BYTES = 4 << 20;

    private final Path path;
    private final String text;
    private final Charset charset;
    private final String mark;
    private final int[] lineStarts;

    private Source(Path path, String text, Charset charset, String mark) {
        this.path = path;
        this.text = text;
        this.charset = charset;
        this.mark = mark;
        this.lineStarts = IntStream.rangeClosed(0, text.length())
                .filter(i -> i == 0
                        || text.charAt(i - 1) == '\n'
                        || (text.charAt(i - 1) == '\r' && !text.startsWith("\n", i)))
                .toArray();
    }

    public static Source of(Path path, String text) {
        return new Source(path, text, UTF_8, "");
    }

    /**
     * Reads UTF-8, or UTF-16 with a byte-order mark.
     *
     * @throws UsageException if the file is missing, too large or in another encoding
     */
    public static Source read(Path path) {
        try (BOMInputStream in = BOMInputStream.builder()
                .setInputStream(Files.newInputStream(path))
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            Charset charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : UTF_8;
            ByteBuffer bytes = ByteBuffer.wrap(in.readNBytes(MAX_BYTES + 1));
            if (bytes.remaining() > MAX_BYTES) {
                throw new UsageException(
                        "Cannot read " + path + ": it is larger than the limit of " + (MAX_BYTES >> 20) + " MB");
            }
            return new Source(path, decode(path, bytes, charset), charset, in.hasBOM() ? "\uFEFF" : "");
        } catch (IOException e) {
            throw new UsageException("Cannot read " + path + ": " + Words.reason(e), e);
        }
    }

    private static String decode(Path path, ByteBuffer bytes, Charset charset) {
        try {
            String text = charset.newDecoder().decode(bytes).toString();
            if (text.indexOf(0) >= 0) {
                throw new UsageException(
                        "Cannot read " + path + ": it is binary, or UTF-16 with no byte-order mark; save it as UTF-8");
            }
            return text;
        } catch (CharacterCodingException e) {
            long line = 1
                    + charset.decode(bytes.flip())
                            .chars()
                            .filter(c -> c == '\n')
                            .count();
            throw new UsageException(
                    "Cannot read " + path + ": line " + line + " is not " + charset + " text; save the file as UTF-8",
                    e);
        }
    }

    public Path path() {
        return path;
    }

    /** The text with its line ends as they were saved. */
    public String text() {
        return text;
    }

    /** Other text in this file's encoding. */
    public byte[] encode(String edited) {
        return (mark + edited).getBytes(charset);
    }

    public Position start() {
        return new Position(this, 0, 0);
    }

    public int lineOf(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return found >= 0 ? found + 1 : -found - 1;
    }

    int startOfLine(int line) {
        return lineStarts[line - 1];
    }

    String line(int line) {
        return text.substring(startOfLine(line), line < lineStarts.length ? lineStarts[line] : text.length())
                .stripTrailing();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Source that && path.equals(that.path) && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return path.hashCode();
    }
}
