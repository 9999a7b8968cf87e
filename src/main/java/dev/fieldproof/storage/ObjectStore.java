package dev.fieldproof.storage;

import java.nio.ByteBuffer;
import dev.fieldproof.base.Cancelled;
import dev.fieldproof.table.DamagedFileException;
import dev.fieldproof.base.EnvironmentException;
import java.nio.file.Files;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;
import java.util.Optional;
import dev.fieldproof.base.S3Settings;
import java.io.UncheckedIOException;
import org.apache.iceberg.aws.s3.S3FileIO;
import org.apache.iceberg.exceptions.NotFoundException;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.core.sync.ResponseTransformer;
import software.amazon.awssdk.core.ResponseBytes;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;

/**
 * Bytes by path, from S3 or from the disk. An object that is not there is an empty result; a request that is denied,
 * throttled or lost is an {@link EnvironmentException}, so it can never pass for a fact about a table.
 */
public final class ObjectStore implements AutoCloseable {
    /** The most that is read into memory at once. */
    static final int MAX_BYTES = 256 << 20;

    private static final int NOT_FOUND = 404;
    private static final int RANGE_NOT_SATISFIABLE = 416;

    private final S3Settings settings;
    private @Nullable S3Client client;
    private @Nullable S3FileIO fileIO;

    record Version(long size, Optional<String> etag) {}

    record Slice(ByteBuffer bytes, Version version) {}

    public ObjectStore(S3Settings settings) {
        this.settings = settings;
    }

    public Optional<byte[]> read(String path) {
        return request("read", path, () -> {
            try (InputStream in = S3Path.isS3(path)
                    ? fileIO().newInputFile(path).newStream()
                    : Files.newInputStream(LocalFiles.path(path))) {
                return readBounded(in, path);
            }
        });
    }

    /** The last bytes of an object, with its size and ETag from the same request. */
    Optional<Slice> tail(String path, int length) {
        return request("read", path, () -> S3Path.isS3(path) ? range(path, "-" + length) : LocalFiles.tail(path, length));
    }

    Optional<Slice> slice(String path, long offset, int length) {
        return request("read", path, () -> S3Path.isS3(path)
                ? range(path, offset + "-" + (offset + length - 1))
                : LocalFiles.slice(path, offset, length));
    }

    Optional<Version> version(String path) {
        return request("read", path, () -> {
            if (!S3Path.isS3(path)) {
                return LocalFiles.tail(path, 0).version();
            }
            S3Path object = S3Path.of(path);
            HeadObjectResponse head = client().headObject(request -> request.bucket(object.bucket()).key(object.key()));
            return new Version(head.contentLength(), etag(head.eTag()));
        });
    }

    /** The objects under a folder in S3. */
    Map<String, Version> list(String folder) {
        S3Path prefix = S3Path.of(folder + "/");
        Map<String, Version> found = new LinkedHashMap<>();
        request("list", folder, () -> {
            client().listObjectsV2Paginator(request -> request.bucket(prefix.bucket()).prefix(prefix.key()))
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
        request("write", path, () -> client().putObject(
                        request -> request.bucket(object.bucket()).key(object.key()), RequestBody.fromBytes(bytes)));
    }

    public void delete(String path) {
        S3Path object = S3Path.of(path);
        request("delete", path, () -> client().deleteObject(request -> request.bucket(object.bucket()).key(object.key())));
    }

    /** Deletes all that lies under a folder, whoever put it there. */
    public void deleteFolder(String folder) {
        list(folder).keySet().forEach(this::delete);
    }

    @Override
    public synchronized void close() {
        if (fileIO != null) {
            fileIO.close();
        }
        if (client != null) {
            client.close();
        }
    }

    static byte[] readBounded(InputStream in, String path) throws IOException {
        // Reading needs twice the size for a moment, so a small heap lowers the limit.
        int limit = (int) Math.min(MAX_BYTES, Runtime.getRuntime().maxMemory() / 4);
        byte[] bytes = in.readNBytes(limit);
        if (in.read() != -1) {
            throw new DamagedFileException(path, "it is larger than " + (limit >> 20) + " MB");
        }
        return bytes;
    }

    private Slice range(String path, String range) {
        S3Path object = S3Path.of(path);
        try {
            ResponseBytes<GetObjectResponse> got = client().getObject(
                            request -> request.bucket(object.bucket()).key(object.key()).range("bytes=" + range),
                            ResponseTransformer.toBytes());
            String span = got.response().contentRange();
            byte[] bytes = got.asByteArrayUnsafe();
            long size = span == null ? bytes.length : Long.parseLong(span.substring(span.indexOf('/') + 1));
            return new Slice(ByteBuffer.wrap(bytes), new Version(size, etag(got.response().eTag())));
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

    private static Optional<String> etag(@Nullable String header) {
        return Optional.ofNullable(header).map(text -> text.replace("\"", "")).filter(text -> !text.isEmpty());
    }

    /** Builds the client now, which takes a while, so that the first request need not. */
    public synchronized S3Client client() {
        if (client == null) {
            client = S3Clients.create(settings);
        }
        return client;
    }

    private synchronized S3FileIO fileIO() {
        if (fileIO == null) {
            fileIO = new S3FileIO(this::client);
        }
        return fileIO;
    }
}
