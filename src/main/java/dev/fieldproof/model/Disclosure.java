package dev.fieldproof.model;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Whether an output may hold values of the user's tables. When values are hidden, text from an engine is shown only if
 * it is known not to depend on data. Nothing is masked by pattern, because an engine can quote a value in any form.
 */
public enum Disclosure {
    HIDDEN,
    /** With {@code --show-values}. */
    SHOWN;

    /** Fixed parts of engines' messages, which say what went wrong and hold no value. */
    private static final List<String> FIXED_PHRASES = List.of(
            "Cannot cast",
            "Cannot parse default",
            "Corrupted statistics",
            "Error processing metadata",
            "connector was not able to handle provided WHERE expression",
            "DeltaLengthByteArrayDecoder",
            "data type mismatch for column",
            "invalid series dtype",
            "unpack requires a buffer");

    private static final Pattern FEATURES = Pattern.compile(
            "(?i)\\b(avro|orc|equality deletes?|deletion vectors?|variant|geometry|geography|timestamp(tz)?_ns|uuid|time|fixed)\\b");

    static final String HINT = " (--show-values prints the whole message, which may quote a value)";

    public String describe(Outcome.Refused error) {
        String whole = error.describeWithoutPlace();
        if (this == SHOWN || error.origin() == Outcome.Origin.STATEMENT) {
            return whole;
        }
        return error.name()
                + FIXED_PHRASES.stream()
                        .filter(whole::contains)
                        .findFirst()
                        .map(": "::concat)
                        .orElse("")
                + HINT;
    }

    /** What a reader says that it does not support. When values are hidden, only the names of types and formats are kept. */
    public String feature(String message) {
        if (this == SHOWN) {
            return message;
        }
        String named = FEATURES.matcher(message)
                .results()
                .map(MatchResult::group)
                .distinct()
                .collect(joining(", "));
        return named.isEmpty() ? "one of its features" + HINT : named;
    }

    /**
     * A file's path. Writers name folders after partition values, so a hidden path keeps the table's own folders and
     * the file's name: {@code s3://lake/orders/data/region=.../1.parquet}.
     */
    public String path(String path) {
        if (this == SHOWN) {
            return path;
        }
        List<String> parts = new ArrayList<>(Splitter.on('/').splitToList(path));
        List<String> folders = parts.subList(0, parts.size() - 1);
        List<String> plain =
                folders.stream().takeWhile(folder -> !folder.contains("=")).toList();
        int data = plain.lastIndexOf("data");
        int shown = data < 0 || plain.lastIndexOf("metadata") > data ? plain.size() : data + 1;
        folders.subList(shown, folders.size())
                .replaceAll(folder -> folder.substring(0, folder.indexOf('=') + 1) + "...");
        return String.join("/", parts);
    }
}
