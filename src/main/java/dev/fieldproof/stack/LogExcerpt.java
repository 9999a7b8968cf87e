package dev.fieldproof.stack;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The few lines of a server's log that are most likely to say why it failed. */
final class LogExcerpt {
    private static final int LINES = 12;
    private static final int WIDTH = 300;
    private static final Pattern FRAME = Pattern.compile("^\\s+(at |\\.\\.\\. \\d+ )");
    private static final Pattern ERROR = Pattern.compile("\\b(ERROR|FATAL)\\b|^Error|^Exception in ");

    private LogExcerpt() {}

    static String of(String log, List<String> secrets) {
        for (String secret : secrets) {
            log = log.replace(secret, "***");
        }
        List<String> lines = log.lines()
                .filter(line -> !line.isBlank() && !FRAME.matcher(line).find())
                .toList();
        if (lines.isEmpty()) {
            return "  (nothing)";
        }
        int start = IntStream.range(0, lines.size())
                .filter(index -> ERROR.matcher(lines.get(index)).find())
                .findFirst()
                .orElse(Math.max(0, lines.size() - LINES));
        return lines.stream()
                .skip(start)
                .limit(LINES)
                .map(line -> "  " + Ascii.truncate(line.strip(), WIDTH, "..."))
                .collect(joining("\n"));
    }
}
