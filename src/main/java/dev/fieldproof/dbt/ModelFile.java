package dev.fieldproof.dbt;

import static java.util.stream.Collectors.toSet;

import dev.fieldproof.engine.ParsedStatement;
import dev.fieldproof.migration.Declaration;
import dev.fieldproof.migration.Directives;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.migration.OpaqueStatement;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import dev.fieldproof.text.Located;
import dev.fieldproof.text.Position;
import dev.fieldproof.text.Problems;
import dev.fieldproof.text.TextFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A node's file, at which its statements are reported.
 *
 * @param comments the file's {@code -- fieldproof:} comments that are new. The deployed ones were about an earlier change
 */
record ModelFile(TextFile text, Directives comments) {
    static ModelFile of(
            DbtNode node, Path project, Optional<DbtNode> deployed, Problems problems, Consumer<String> warnings) {
        TextFile text = read(project.resolve(node.path()), node);
        Directives all = Directives.anywhereIn(text, problems);
        Set<String> old = deployed.map(DbtNode::rawCode)
                .orElse("")
                .lines()
                .map(String::strip)
                .collect(toSet());
        Predicate<Position> isNew = at -> !old.contains(at.lineText().strip());
        Stream.concat(
                        all.acceptances().stream().flatMap(acceptance -> acceptance.comment().stream()),
                        all.declarations().stream().map(Declaration::comment))
                .map(Located::at)
                .filter(isNew.negate())
                .distinct()
                .forEach(at -> warnings.accept(
                        at.place() + ": this comment is deployed already, so it does not count for this change"));
        Directives fresh = new Directives(
                all.acceptances().stream()
                        .filter(acceptance -> acceptance
                                .comment()
                                .map(Located::at)
                                .filter(isNew)
                                .isPresent())
                        .toList(),
                all.declarations().stream()
                        .filter(declaration -> isNew.test(declaration.comment().at()))
                        .toList(),
                Optional.empty(),
                Optional.empty());
        if (node.isEphemeral() || node.materialized().endsWith("view")) {
            fresh.declarations()
                    .forEach(misplaced -> problems.add(
                            misplaced.comment().at(),
                            "this model stores no rows",
                            node.isEphemeral()
                                    ? "move the comment to the models that use this one"
                                    : "if the view is meant to return different rows, write: -- fieldproof: accept sql:"
                                            + node.relation().table() + " because TEXT"));
        }
        return new ModelFile(text, fresh);
    }

    /** The manifest has a model's text without the empty lines at its start, so only the file gives the right line numbers. */
    private static TextFile read(Path path, DbtNode node) {
        if (node.type().equals("model") && Files.isRegularFile(path)) {
            TextFile file = TextFile.read(path);
            if (file.text().strip().equals(node.rawCode().strip())) {
                return file;
            }
        }
        return TextFile.of(path, node.rawCode());
    }

    /** Whether a comment says that the model's rows are meant to change. */
    boolean changesRowsOf(TableName relation) {
        return !comments.declarations().isEmpty()
                || comments.acceptances().stream()
                        .anyMatch(acceptance -> acceptance.consumer().equals(TableConsumer.SQL)
                                && ("." + relation)
                                        .endsWith("." + acceptance.target().toLowerCase(Locale.ROOT)));
    }

    /** For a model that is unchanged itself, and whose input is meant to change. */
    ModelFile allowingAnyRows() {
        Located<String> because = new Located<>("a model upstream declares a change", text.start());
        return new ModelFile(
                text,
                new Directives(
                        comments.acceptances(),
                        Stream.of(Declaration.Kind.values())
                                .map(kind -> Declaration.anyAmount(kind, because))
                                .toList(),
                        Optional.empty(),
                        Optional.empty()));
    }

    /** Only the statement that writes the model's rows has the declarations. */
    FileStatement statement(ParsedStatement parsed, int number, List<Declaration> declarations) {
        return new FileStatement(
                parsed,
                text.start(),
                number,
                new Directives(comments.acceptances(), declarations, Optional.empty(), Optional.empty()));
    }

    FileStatement step(Intent.OfTool intent, int number) {
        return statement(
                new OpaqueStatement("dbt build --select " + intent.relation().table(), intent), number, List.of());
    }
}
