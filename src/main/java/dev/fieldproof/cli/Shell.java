package dev.fieldproof.cli;

import dev.fieldproof.base.Progress;
import java.io.PrintWriter;
import java.util.Map;

/** What a command may use of the process around it. Tests pass their own. */
record Shell(PrintWriter out, PrintWriter err, Map<String, String> environment, Progress progress) {}
