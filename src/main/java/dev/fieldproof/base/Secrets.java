package dev.fieldproof.base;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Sets;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Values that no output may hold, each with the text that stands in for it. */
public final class Secrets {
    /** A shorter value, such as "1", is hidden only where it is a word of its own. */
    private static final int DISTINCTIVE_LENGTH = 6;

    private final Map<String, String> standIns = new ConcurrentHashMap<>();

    public void add(String value, String standIn) {
        if (!value.isBlank()) {
            standIns.putIfAbsent(value.toLowerCase(Locale.ROOT), standIn);
            standIns.putIfAbsent(value.toLowerCase(Locale.ROOT).replace("'", "''"), standIn);
        }
    }

    /** Case is ignored, because Trino lowers the case of whatever is used as a name. */
    public String hide(String text) {
        return hide(text, standIns.keySet());
    }

    /** For text in which short values already stand as they were written, so that a "1" in it is just a 1. */
    public String hideLong(String text) {
        return hide(text, Sets.filter(standIns.keySet(), value -> value.length() >= DISTINCTIVE_LENGTH));
    }

    private String hide(String text, Set<String> values) {
        if (values.isEmpty()) {
            return text;
        }
        String anySecret = values.stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(value -> value.length() < DISTINCTIVE_LENGTH
                        ? "(?<![\\w.])" + Pattern.quote(value) + "(?!\\w)"
                        : Pattern.quote(value))
                .collect(joining("|"));
        return Pattern.compile("\\$\\{env\\.\\w+}|(" + anySecret + ")", Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                .matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(
                        match.group(1) == null
                                ? match.group()
                                : standIns.getOrDefault(match.group().toLowerCase(Locale.ROOT), "***")));
    }
}
