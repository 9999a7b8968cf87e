package dev.fieldproof.migration;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.Intent;
import dev.fieldproof.text.InvalidInputException;
import dev.fieldproof.text.Located;
import dev.fieldproof.text.Position;
import dev.fieldproof.text.Problems;
import dev.fieldproof.text.TextFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the {@code -- fieldproof:} comments above a statement say.
 *
 * @param engine the one in whose SQL the file is, in lower case
 */
public record Directives(
        List<Acceptance> acceptances,
        List<Declaration> declarations,
        Optional<Located<Directives.Assertion>> assertion,
        Optional<Located<String>> engine) {
    public static final Directives NONE = new Directives(List.of(), List.of(), Optional.empty(), Optional.empty());

    static final Pattern COMMENT = Pattern.compile("(?s)/\\*.*?\\*/|--[^\\r\\n]*");
    private static final Pattern HEAD = Pattern.compile("(?:\\s++|" + COMMENT.pattern() + ")*+");
    private static final Pattern DIRECTIVE = Pattern.compile("(?iU)--\\s*fieldproof\\s*:\\s*(\\S*)\\s*(.*?)\\s*");
    private static final Pattern BECAUSE = Pattern.compile("(?iU)((?:\"[^\"]*\"|[^\"])+?)\\s+because\\s+(\\S.*)");
    private static final Pattern WORD = Pattern.compile("(?U)(?:\"[^\"]*\"|[^\\s,\"])+");
    private static final String ACCEPT = "write: -- fieldproof: accept CONSUMER:COLUMN because TEXT";

    /** What a query of {@code --query} must give. */
    public enum Assertion {
        /** The same rows as before. */
        UNCHANGED,
        /** No rows afterwards. */
        EMPTY
    }

    /** The engine that a comment above the file's first statement names. Any mistake is reported when the file is parsed. */
    public static Optional<Located<String>> engineOf(TextFile source) {
        FilledText file = new FilledText(source, Map.of());
        Matcher head = HEAD.matcher(file.text());
        return between(file, 0, head.lookingAt() ? head.end() : 0, new Problems())
                .engine();
    }

    /** Reads those anywhere in a file that is a single query. */
    public static Directives anywhereIn(TextFile source, Problems problems) {
        return between(new FilledText(source, Map.of()), 0, source.text().length(), problems);
    }

    /** Reads those in a stretch of the text that lies between two statements. */
    static Directives between(FilledText file, int start, int end, Problems problems) {
        List<Acceptance> acceptances = new ArrayList<>();
        List<Declaration> declarations = new ArrayList<>();
        List<Located<Assertion>> assertions = new ArrayList<>();
        List<Located<String>> engines = new ArrayList<>();
        Matcher comment = COMMENT.matcher(file.text()).region(start, end);
        while (comment.find()) {
            Matcher directive = DIRECTIVE.matcher(comment.group());
            if (!directive.matches()) {
                continue;
            }
            Position at = file.position(comment.start(), comment.end());
            String verb = Ascii.toLowerCase(directive.group(1));
            problems.attempt(() -> {
                if (!at.lead().isBlank()) {
                    throw new InvalidInputException(
                            at,
                            "cannot tell which statement this comment is for",
                            "put it on a line of its own, above the statement");
                }
                return switch (verb) {
                    case "accept" -> acceptances.addAll(accept(directive.group(2), at));
                    case "expect" -> declarations.add(expect(directive.group(2), at, declarations));
                    case "engine" -> engines.add(new Located<>(Ascii.toLowerCase(directive.group(2)), at));
                    default -> assertions.add(assertion(verb, directive.group(2), at, assertions));
                };
            });
        }
        return new Directives(
                acceptances,
                declarations,
                assertions.stream().findFirst(),
                engines.stream().findFirst());
    }

    private static List<Acceptance> accept(String text, Position at) {
        Matcher parts = BECAUSE.matcher(text);
        if (!parts.matches()) {
            throw new InvalidInputException(
                    at, "cannot read this comment, which must say what is accepted and why", ACCEPT);
        }
        return WORD.matcher(parts.group(1))
                .results()
                .map(word -> Acceptance.parse(word.group(), Optional.of(new Located<>(parts.group(2), at)))
                        .orElseThrow(() -> new InvalidInputException(
                                at, "cannot read " + Words.quoted(word.group()) + " in this comment", ACCEPT)))
                .toList();
    }

    private static Declaration expect(String text, Position at, List<Declaration> earlier) {
        Matcher parts = BECAUSE.matcher(text);
        List<String> words = parts.matches()
                ? Splitter.on(CharMatcher.whitespace()).limit(2).trimResults().splitToList(parts.group(1))
                : List.of();
        if (words.size() < 2) {
            throw new InvalidInputException(
                    at, "cannot read this comment, which must say what is expected and why", Declaration.FORM);
        }
        Declaration declaration =
                Declaration.parse(words.getFirst(), words.getLast(), new Located<>(parts.group(2), at));
        if (earlier.stream().anyMatch(other -> other.kind() == declaration.kind())) {
            throw new InvalidInputException(
                    at,
                    "another comment above this statement declares the " + Words.key(declaration.kind())
                            + " rows already",
                    "keep one of them");
        }
        return declaration;
    }

    private static Located<Assertion> assertion(
            String verb, String rest, Position at, List<Located<Assertion>> earlier) {
        Assertion assertion = Words.constant(Assertion.class, verb)
                .orElseThrow(() -> new InvalidInputException(
                        at,
                        "cannot read this comment, which starts with " + Words.quoted(verb),
                        Words.suggestion(verb, List.of("accept", "expect", "unchanged", "empty", "engine"))));
        if (!rest.matches("(?i)(because\\b.*)?")) {
            throw new InvalidInputException(
                    at, "cannot read " + Words.quoted(rest) + " in this comment", "write: -- fieldproof: " + verb);
        }
        if (!earlier.isEmpty()) {
            throw new InvalidInputException(
                    at, "a query can have only one of unchanged and empty", "give the query twice");
        }
        return new Located<>(assertion, at);
    }

    /** For the comments above a statement of a migration. */
    void checkInMigration(Intent intent, Problems problems) {
        engine.ifPresent(misplaced -> problems.add(
                misplaced.at(), "this comment is for a file of --query", "give a migration's engine with --engine"));
        assertion.ifPresent(misplaced -> problems.add(
                misplaced.at(),
                "this comment is for a query",
                "move it, with its query, to a file that you give with --query"));
        if (!(intent instanceof Intent.Write || intent instanceof Intent.Create || intent instanceof Intent.Rollback)) {
            declarations.forEach(
                    misplaced -> problems.add(
                            misplaced.comment().at(),
                            "the statement below this comment writes no rows",
                            intent instanceof Intent.OnView
                                    ? "if the view is meant to return different rows, "
                                            + ACCEPT.replace("CONSUMER:COLUMN", "sql:VIEW")
                                    : "move the comment above the UPDATE, DELETE, MERGE, INSERT or CREATE TABLE that it describes"));
        }
    }

    /** For the comments above a statement of {@code --query}. */
    void checkInQueries(Intent intent, int number, Problems problems) {
        if (number > 1) {
            engine.ifPresent(misplaced ->
                    problems.add(misplaced.at(), "this comment is for the whole file", "move it to the first line"));
        }
        declarations.forEach(misplaced -> problems.add(
                misplaced.comment().at(), "this comment is for a statement of the migration", "move it there"));
        if (!(intent instanceof Intent.Query)) {
            assertion.ifPresent(misplaced -> problems.add(
                    misplaced.at(),
                    "the statement below this comment is not a query",
                    "put the comment above a SELECT"));
        }
    }

    /** For the comments at the end of a file. An acceptance there does no harm, but the others would check nothing. */
    void checkAtEnd(Problems problems) {
        Stream.concat(
                        declarations.stream().map(stray -> stray.comment().at()),
                        assertion.stream().map(Located::at))
                .forEach(at -> problems.add(at, "no statement follows this comment", "put it above its statement"));
    }
}
