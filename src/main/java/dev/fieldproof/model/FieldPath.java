package dev.fieldproof.model;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names that lead to a field: {@code a.b}, {@code list.element.x}, {@code "with.dot"}. */
public record FieldPath(List<String> names) {
    public static final FieldPath ROOT = new FieldPath(List.of());

    private static final Pattern NAME = Pattern.compile("\\G(?:\"((?:[^\"]|\"\")++)\"|([^.\"]++))(\\.(?!$)|$)");

    public FieldPath {
        names = List.copyOf(names);
    }

    public static Optional<FieldPath> parse(String text) {
        List<String> names = new ArrayList<>();
        Matcher matcher = NAME.matcher(text);
        int end = -1;
        while (matcher.find()) {
            names.add(matcher.group(1) != null ? matcher.group(1).replace("\"\"", "\"") : matcher.group(2));
            end = matcher.end();
        }
        return end == text.length() ? Optional.of(new FieldPath(names)) : Optional.empty();
    }

    public FieldPath child(String name) {
        return new FieldPath(Stream.concat(names.stream(), Stream.of(name)).toList());
    }

    public FieldPath parent() {
        return new FieldPath(names.subList(0, names.size() - 1));
    }

    @Override
    public String toString() {
        return names.stream()
                .map(name -> name.contains(".") || name.contains("\"") ? '"' + name.replace("\"", "\"\"") + '"' : name)
                .collect(joining("."));
    }
}
