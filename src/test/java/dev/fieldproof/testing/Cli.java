package dev.fieldproof.testing;

import dev.fieldproof.cli.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;

/** Runs the command line in this process. */
public final class Cli {
    private Cli() {}

    /** With the tests' stack as the warm one. */
    public static Finished run(String... arguments) {
        return run(TestStack.environment(), arguments);
    }

    public static Finished run(Map<String, String> environment, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int code = Main.run(new PrintWriter(out), new PrintWriter(err), environment, arguments);
        return new Finished(code, out.toString(), err.toString());
    }
}
