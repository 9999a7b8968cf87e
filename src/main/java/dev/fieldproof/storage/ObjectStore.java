package dev.fieldproof.storage;

import com.google.common.base.Suppliers;
import dev.fieldproof.base.Cancelled;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.S3Settings;
import dev.fieldproof.model.DamagedFileException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.iceberg.aws.s3.S3FileIO;
import org.apache.iceberg.exceptions.NotFoundException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.ResponseBytes;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.core.sync.ResponseTransformer;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;

/**
 * Bytes by path, from S3 or from the disk. An object that is not there is an empty result; a request that is denied,
 * throttled or lost is an {@link EnvironmentException}, so it can never pass for a fact about a table.
 */
public final class ObjectStore implements AutoCloseable {
    /** The most that is read into memory at once. Reading needs twice that for a moment. */
    static final int MAX_BYTES = (int) Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 4);

    private static final int NOT_FOUND = 404;
    private static final int RANGE_NOT_SATISFIABLE = 416;

    private final S3Settings settings;
    private final LocalFiles disk;
    private final Supplier<Optional<PlainGets>> plainGets;
    private @Nullable S3Client client;
    private @Nullable S3FileIO fileIO;

    record Version(long size, Optional<String> etag) {}

    record Slice(ByteBuffer bytes, Version version) {
        static Slice of(byte[] bytes, @Nullable String contentRange, @Nullable String etag) {
            long size = contentRange == null
                    ? bytes.length
                    : Long.parseLong(contentRange.substring(contentRange.indexOf('/') + 1));
            return new Slice(ByteBuffer.wrap(bytes), new Version(size, etag(etag)));
        }
    }

    public ObjectStore(S3Settings settings) {
        this(settings, Path.of(""));
    }

    /** @param workingDirectory where relative paths start */
    public ObjectStore(S3Settings settings, Path workingDirectory) {
        this.settings = settings;
        this.disk = new LocalFiles(workingDirectory);
        this.plainGets = Suppliers.memoize(() -> PlainGets.of(settings));
    }

    public boolean isFile(String path) {
        return S3Path.isS3(path)
                ? !S3Path.of(path).key().isEmpty() && tail(path, 1).isPresent()
                : Files.isRegularFile(disk.path(path));
    }

    public Optional<byte[]> read(String path) {
        return request("read", path, () -> {
            Optional<Slice> whole = S3Path.isS3(path) ? plainGet(path, Optional.empty()) : Optional.empty();
            if (whole.isPresent()) {
                return whole.get().bytes().array();
            }
            try (InputStream in = S3Path.isS3(path)
                    ? fileIO().newInputFile(path).newStream()
                    : Files.newInputStream(disk.path(path))) {
                return readBounded(in, path);
            } catch (AwsServiceException e) {
                // Iceberg's stream asks for a range, and an empty object has none.
                if (e.statusCode() != RANGE_NOT_SATISFIABLE) {
                    throw e;
                }
                return new byte[0];
            }
        });
    }

    /** The last bytes of an object, with its size and ETag from the same request. */
    Optional<Slice> tail(String path, int length) {
        return request("read", path, () -> S3Path.isS3(path) ? range(path, "-" + length) : disk.tail(path, length));
    }

    Optional<Slice> slice(String path, long offset, int length) {
        return request(
                "read",
                path,
                () -> S3Path.isS3(path)
                        ? range(path, offset + "-" + (offset + length - 1))
                        : disk.slice(path, offset, length));
    }

    Optional<Version> version(String path) {
        return request("read", path, () -> {
            if (!S3Path.isS3(path)) {
                return disk.tail(path, 0).version();
            }
            S3Path object = S3Path.of(path);
            return plainGets.get().flatMap(gets -> gets.head(object)).orElseGet(() -> {
                HeadObjectResponse head = client().headObject(
                                request -> request.bucket(object.bucket()).key(object.key()));
                return new Version(head.contentLength(), etag(head.eTag()));
            });
        });
    }

    /** The objects under a folder in S3. */
    Map<String, Version> list(String folder) {
        S3Path prefix = S3Path.of(folder + "/");
        Map<String, Version> found = new LinkedHashMap<>();
        request("list", folder, () -> {
            client().listObjectsV2Paginator(
                            request -> request.bucket(prefix.bucket()).prefix(prefix.key()))
                    .contents()
                    .forEach(object -> found.put(
                            folder + "/" + object.key().substring(prefix.key().length()),
                            new Version(object.size(), etag(object.eTag()))));
            return found;
        });
        return found;
    }

    /** Returns if the store answers at all, even with a refusal. */
    public void ping(String path) {
        try {
            version(path + "/ping");
        } catch (EnvironmentException e) {
            if (!(e.getCause() instanceof AwsServiceException answer && answer.statusCode() < 500)) {
                throw e;
            }
        }
    }

    public void write(String path, byte[] bytes) {
        S3Path object = S3Path.of(path);
        request(
                "write",
                path,
                () -> client().putObject(
                                request -> request.bucket(object.bucket()).key(object.key()),
                                RequestBody.fromBytes(bytes)));
    }

    public void delete(String path) {
        S3Path object = S3Path.of(path);
        request(
                "delete",
                path,
                () -> client().deleteObject(
                                request -> request.bucket(object.bucket()).key(object.key())));
    }

    /** Deletes all that lies under a folder, whoever put it there. */
    public void deleteFolder(String folder) {
        list(folder).keySet().forEach(this::delete);
    }

    @Override
    public synchronized void close() {
        plainGets.get().ifPresent(PlainGets::close);
        if (fileIO != null) {
            fileIO.close();
        }
        if (client != null) {
            client.close();
        }
    }

    static byte[] readBounded(InputStream in, String path) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES);
        if (in.read() != -1) {
            throw new DamagedFileException(path, "it is larger than " + (MAX_BYTES >> 20) + " MB");
        }
        return bytes;
    }

    private Optional<Slice> plainGet(String path, Optional<String> range) {
        return plainGets.get().flatMap(gets -> gets.get(S3Path.of(path), range));
    }

    private Slice range(String path, String range) {
        return plainGet(path, Optional.of(range)).orElseGet(() -> rangeBySdk(path, range));
    }

    private Slice rangeBySdk(String path, String range) {
        S3Path object = S3Path.of(path);
        try {
            ResponseBytes<GetObjectResponse> got = client().getObject(
                            request -> request.bucket(object.bucket())
                                    .key(object.key())
                                    .range("bytes=" + range),
                            ResponseTransformer.toBytes());
            return Slice.of(
                    got.asByteArrayUnsafe(),
                    got.response().contentRange(),
                    got.response().eTag());
        } catch (AwsServiceException e) {
            if (e.statusCode() != RANGE_NOT_SATISFIABLE) {
                throw e;
            }
            return new Slice(ByteBuffer.allocate(0), new Version(0, Optional.empty()));
        }
    }

    private interface Request<T> {
        T send() throws IOException;
    }

    private <T> Optional<T> request(String verb, String path, Request<T> request) {
        try {
            return Optional.of(request.send());
        } catch (NoSuchFileException | NotFoundException e) {
            return Optional.empty();
        } catch (IOException | UncheckedIOException | SdkException e) {
            Cancelled.throwIfInterrupted();
            if (e instanceof AwsServiceException answer && answer.statusCode() == NOT_FOUND && verb.equals("read")) {
                return Optional.empty();
            }
            String advice = S3Path.isS3(path) ? "; " + S3Clients.advice(e, settings) : "";
            throw new EnvironmentException("Cannot " + verb + " " + path + ": " + S3Clients.reason(e) + advice, e);
        }
    }

    static Optional<String> etag(@Nullable String header) {
        return Optional.ofNullable(header).map(text -> text.replace("\"", "")).filter(text -> !text.isEmpty());
    }

    /** Built on first use, because that takes a second and many runs never need it. */
    synchronized S3Client client() {
        if (client == null) {
            client = S3Clients.create(settings);
        }
        return client;
    }

    synchronized S3FileIO fileIO() {
        if (fileIO == null) {
            fileIO = new S3FileIO(this::client);
        }
        return fileIO;
    }
}
