package dev.fieldproof.storage;

import dev.fieldproof.base.EnvironmentException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A bucket and a key, exactly as written: Iceberg's paths are not URL-encoded. */
record S3Path(String bucket, String key) {
    private static final Pattern FORM = Pattern.compile("s3[an]?://([^/]+)/?(.*)", Pattern.DOTALL);

    static boolean isS3(String path) {
        return FORM.matcher(path).matches();
    }

    static S3Path of(String path) {
        Matcher matcher = FORM.matcher(path);
        if (!matcher.matches()) {
            throw new EnvironmentException("Cannot use " + path + ": it is not in S3");
        }
        return new S3Path(matcher.group(1), matcher.group(2));
    }

    @Override
    public String toString() {
        return "s3://" + bucket + "/" + key;
    }
}
