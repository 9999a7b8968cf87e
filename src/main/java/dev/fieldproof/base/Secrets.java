package dev.fieldproof.base;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Sets;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Values that no output may hold, each with the text that stands in for it. */
public final class Secrets {
    /** A shorter value, such as "1", is hidden only where it is a word of its own. */
    private static final int DISTINCTIVE_LENGTH = 6;

    private final Map<String, String> standIns = new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);

    /** Also learns how the value is spelt in SQL's two kinds of quotes, in JSON and in a URL. */
    public void add(String value, String standIn) {
        if (value.isBlank()) {
            return;
        }
        Stream.of(
                        value,
                        value.strip(),
                        value.toLowerCase(Locale.ROOT),
                        value.replace("'", "''"),
                        value.replace("\"", "\"\""),
                        value.replace("\\", "\\\\")
                                .replace("\"", "\\\"")
                                .replace("\n", "\\n")
                                .replace("\t", "\\t"),
                        URLEncoder.encode(value, UTF_8))
                .forEach(spelling -> standIns.putIfAbsent(spelling, standIn));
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
                        match.group(1) == null ? match.group() : standIns.getOrDefault(match.group(), "***")));
    }
}
