package dev.fieldproof.catalog;

import dev.fieldproof.base.S3Settings;
import dev.fieldproof.storage.S3Credentials;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;

/**
 * Gives Glue's client and the SigV4 signer the credentials that the store is read with. Iceberg takes them only as a
 * class's name and its properties.
 */
public record UserCredentials(AwsCredentialsProvider provider) implements AwsCredentialsProvider {
    private static final String PROVIDER = "client.credentials-provider";

    static Map<String, String> properties(S3Settings user) {
        Map<String, String> properties = new HashMap<>(Map.of(PROVIDER, UserCredentials.class.getName()));
        user.profile().ifPresent(profile -> properties.put(PROVIDER + ".profile", profile));
        user.keys().ifPresent(keys -> {
            properties.put(PROVIDER + ".access", keys.accessKey());
            properties.put(PROVIDER + ".secret", keys.secretKey());
            keys.sessionToken().ifPresent(token -> properties.put(PROVIDER + ".token", token));
        });
        return properties;
    }

    /** Iceberg calls it, with the prefix taken off the properties. */
    public static UserCredentials create(Map<String, String> properties) {
        String access = properties.get("access");
        String secret = properties.get("secret");
        if (access != null && secret != null) {
            return new UserCredentials(StaticCredentialsProvider.create(S3Credentials.fromKeys(
                    new S3Settings.Keys(access, secret, Optional.ofNullable(properties.get("token"))))));
        }
        return new UserCredentials(S3Credentials.provider(Optional.ofNullable(properties.get("profile"))));
    }

    @Override
    public AwsCredentials resolveCredentials() {
        return provider.resolveCredentials();
    }
}
