package dev.fieldproof.cli;

import java.util.Map;
import java.io.PrintWriter;
import dev.fieldproof.base.Progress;
/** What a command may use of the process around it. Tests pass their own. */
record Shell(PrintWriter out, PrintWriter err, Map<String, String> environment, Progress progress) {}
