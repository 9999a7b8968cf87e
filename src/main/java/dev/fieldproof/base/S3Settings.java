package dev.fieldproof.base;

import java.net.URI;
import java.util.Optional;

/**
 * How to reach an object store.
 *
 * @param endpoint empty for Amazon's own
 * @param keys when empty, the AWS SDK looks for credentials, in {@code profile} if there is one
 */
public record S3Settings(Optional<URI> endpoint, String region, Optional<Keys> keys, Optional<String> profile) {
    public record Keys(String accessKey, String secretKey, Optional<String> sessionToken) {
        @Override
        public String toString() {
            return "Keys[hidden]";
        }
    }
}
