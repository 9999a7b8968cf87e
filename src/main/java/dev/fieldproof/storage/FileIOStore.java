package dev.fieldproof.storage;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import com.google.common.io.ByteStreams;
import dev.fieldproof.base.Cancelled;
import dev.fieldproof.base.ContextClassLoader;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.S3Settings;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.Disclosure;
import dev.fieldproof.storage.ObjectStore.Slice;
import dev.fieldproof.storage.ObjectStore.Version;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOFunction;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.DelegateFileIO;
import org.apache.iceberg.io.FileInfo;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.RangeReadable;
import org.apache.iceberg.io.SeekableInputStream;

/** Files on GCS, Azure or HDFS, through Iceberg's {@code FileIO}, which gives no ETags. */
record FileIOStore(StoreKind kind, FileIOs clients, Optional<S3Settings.Vendor> vendor, RequestLimit limit)
        implements Store {
    /** It comes after a paragraph of general advice. */
    private static final Pattern AZURE_ANSWER = Pattern.compile("(?s)Status code (\\d+)(?:.*<Code>(\\w+))?");

    private static final Pattern ROOT = Pattern.compile("^(\\w+:(//[^/]*)?)?/*");

    @Override
    public byte[] read(String path) throws IOException {
        return call(path, io -> {
            try (InputStream in = io.newInputFile(path).newStream()) {
                return ObjectStore.readBounded(in, path);
            }
        });
    }

    @Override
    public Slice tail(String path, int length) throws IOException {
        Version version = version(path);
        return slice(path, version, Math.max(0, version.size() - length), length);
    }

    @Override
    public Slice slice(String path, long offset, int length) throws IOException {
        return slice(path, version(path), offset, length);
    }

    @Override
    public Version version(String path) throws IOException {
        return call(path, io -> new Version(length(io.newInputFile(path)), Optional.empty()));
    }

    @Override
    public void list(String folder, Consumer<Listed> visitor) throws IOException {
        // Each client spells the root of the paths that it lists in its own way.
        int prefix = ROOT.matcher(folder + "/").replaceFirst("").length();
        for (FileInfo file : call(folder, io -> filesUnder(folder, io))) {
            visitor.accept(new Listed(
                    folder + "/"
                            + ROOT.matcher(file.location()).replaceFirst("").substring(prefix),
                    new Version(file.size(), Optional.empty()),
                    Instant.ofEpochMilli(file.createdAtMillis()),
                    false));
        }
    }

    @Override
    public String explain(Exception failure, String verb, String path) {
        return Words.reason(failure) + "; " + kind.advice();
    }

    private static List<FileInfo> filesUnder(String folder, DelegateFileIO io) {
        try {
            return Lists.newArrayList(io.listPrefix(folder + "/"));
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof FileNotFoundException
                    && !io.newInputFile(folder).exists()) {
                return List.of();
            }
            throw e;
        }
    }

    private Slice slice(String path, Version version, long offset, int length) throws IOException {
        byte[] bytes = new byte[Math.clamp(version.size() - offset, 0, length)];
        if (bytes.length == 0) {
            return new Slice(ByteBuffer.wrap(bytes), version);
        }
        return call(path, io -> {
            try (SeekableInputStream in = io.newInputFile(path, version.size()).newStream()) {
                if (in instanceof RangeReadable ranges) {
                    ranges.readFully(offset, bytes);
                } else {
                    in.seek(offset);
                    ByteStreams.readFully(in, bytes);
                }
                return new Slice(ByteBuffer.wrap(bytes), version);
            }
        });
    }

    /** Only a read tells a missing file from a refusal in every client. On Azure, {@code exists} is false for both. */
    private static long length(InputFile file) throws IOException {
        try {
            return file.getLength();
        } catch (RuntimeException e) {
            try (InputStream in = file.newStream()) {
                in.readNBytes(1);
            }
            throw e;
        }
    }

    /** A client's message can quote the path, so it is dropped if the path has partition values. */
    private static IOException withoutValues(Exception failure, String path) {
        Matcher azure = AZURE_ANSWER.matcher(String.valueOf(failure.getMessage()));
        if (azure.find()) {
            return new IOException(
                    ("Azure answered " + azure.group(1) + " " + requireNonNullElse(azure.group(2), "")).strip());
        }
        return Disclosure.HIDDEN.path(path).equals(path)
                ? new IOException(failure)
                : new IOException(Throwables.getRootCause(failure).getClass().getSimpleName());
    }

    /** The clients throw all kinds of exception. */
    private <T> T call(String path, IOFunction<DelegateFileIO, T> request) throws IOException {
        Map<String, String> vended =
                vendor.map(catalog -> catalog.propertiesFor(path)).orElse(Map.of());
        ClassLoader jars = clients.jars(kind);
        try (var _ = new ContextClassLoader(jars);
                RequestLimit.Slot _ = limit.acquire()) {
            return request.apply(clients.get(kind, vended));
        } catch (NotFoundException _) {
            throw new NoSuchFileException(Disclosure.HIDDEN.path(path));
        } catch (EnvironmentException | Cancelled e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw withoutValues(e, path);
        }
    }
}
