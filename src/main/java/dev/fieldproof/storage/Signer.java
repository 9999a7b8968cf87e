package dev.fieldproof.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;

/** AWS Signature Version 4 for a request with no body and no query string. Safe to share between threads. */
final class Signer {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final String EMPTY_BODY = sha256("");

    private final String region;
    private final String host;
    private volatile @Nullable Moment latest;

    /** All that the requests of one second have in common. */
    private record Moment(
            long second,
            AwsCredentials credentials,
            Map<String, String> headers,
            String afterPath,
            String beforeHash,
            String beforeSignature,
            HashFunction key) {}

    Signer(String region, String host) {
        this.region = region;
        this.host = host;
    }

    /** Hands over the headers that a request for this path, already encoded, must carry. */
    void sign(String method, String path, AwsCredentials credentials, Instant now, BiConsumer<String, String> header) {
        Moment moment = latest;
        if (moment == null
                || moment.second() != now.getEpochSecond()
                || !moment.credentials().equals(credentials)) {
            moment = moment(credentials, now);
            latest = moment;
        }
        moment.headers().forEach(header);
        String signed = moment.beforeHash() + sha256(method + "\n" + path + moment.afterPath());
        header.accept("Authorization", moment.beforeSignature() + moment.key().hashString(signed, UTF_8));
    }

    private Moment moment(AwsCredentials credentials, Instant now) {
        String stamp = STAMP.format(now);
        List<String> scope = List.of(stamp.substring(0, stamp.indexOf('T')), region, "s3", "aws4_request");
        Map<String, String> headers =
                new TreeMap<>(Map.of("host", host, "x-amz-content-sha256", EMPTY_BODY, "x-amz-date", stamp));
        if (credentials instanceof AwsSessionCredentials session) {
            headers.put("x-amz-security-token", session.sessionToken());
        }
        String names = String.join(";", headers.keySet());
        String lines = headers.entrySet().stream()
                .map(header -> header.getKey() + ":" + header.getValue() + "\n")
                .collect(joining());
        byte[] key = ("AWS4" + credentials.secretAccessKey()).getBytes(UTF_8);
        for (String part : scope) {
            key = Hashing.hmacSha256(key).hashString(part, UTF_8).asBytes();
        }
        return new Moment(
                now.getEpochSecond(),
                credentials,
                ImmutableMap.copyOf(Maps.filterKeys(headers, name -> !name.equals("host"))),
                "\n\n" + lines + "\n" + names + "\n" + EMPTY_BODY,
                "AWS4-HMAC-SHA256\n" + stamp + "\n" + String.join("/", scope) + "\n",
                "AWS4-HMAC-SHA256 Credential=%s/%s, SignedHeaders=%s, Signature="
                        .formatted(credentials.accessKeyId(), String.join("/", scope), names),
                Hashing.hmacSha256(key));
    }

    private static String sha256(String text) {
        return Hashing.sha256().hashString(text, UTF_8).toString();
    }
}
