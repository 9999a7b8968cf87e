package dev.fieldproof.testing;

import dev.fieldproof.base.S3Settings;
import dev.fieldproof.cli.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.Map;

/** Runs the command line in this process. */
public final class Cli {
    private Cli() {}

    /** With the tests' stack as the warm one. */
    public static Finished run(String... arguments) {
        return run(TestStack.environment(), arguments);
    }

    public static Finished run(S3Settings store, String... arguments) {
        return run(environment(store), arguments);
    }

    /** With this store's endpoint and keys as the user's own, as a metadata file in S3 needs them. */
    public static Map<String, String> environment(S3Settings store) {
        S3Settings.Keys keys = store.keys().orElseThrow();
        Map<String, String> environment = new HashMap<>(TestStack.environment());
        environment.put("FIELDPROOF_S3_ENDPOINT", store.endpoint().orElseThrow().toString());
        environment.put("AWS_ACCESS_KEY_ID", keys.accessKey());
        environment.put("AWS_SECRET_ACCESS_KEY", keys.secretKey());
        environment.put("AWS_SESSION_TOKEN", keys.sessionToken().orElse(""));
        return environment;
    }

    public static Finished run(Map<String, String> environment, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int code = Main.run(new PrintWriter(out), new PrintWriter(err), environment, arguments);
        return new Finished(code, out.toString(), err.toString());
    }
}
