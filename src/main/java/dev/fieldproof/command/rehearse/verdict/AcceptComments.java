package dev.fieldproof.command.rehearse.verdict;

import static java.util.stream.Collectors.joining;

import dev.fieldproof.impact.Cause;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes the accept comments that advice offers.
 *
 * @param all the reasons against one table
 */
record AcceptComments(List<Reason> all) {
    private static final String CONSUMERS_HAVE_MOVED = "its consumers have moved";

    /** Accepts the statement's harm to consumers that can move. */
    String forHarmOf(FileStatement statement) {
        return forHarmOf(statement, CONSUMERS_HAVE_MOVED);
    }

    String forHarmOf(FileStatement statement, String why) {
        return comment(
                all.stream()
                        .filter(reason -> reason.verdict().isHarm()
                                && reason.statement().at().equals(statement.at())
                                && !reason.isDefectOfAReader()
                                && !(reason.impact().cause() instanceof Cause.Miswritten)
                                && !needsDeclaration(reason)
                                && !reason.consumer().equals(TableConsumer.UNDO))
                        .map(reason -> reason.consumer().name() + ":"
                                + word(reason.query().orElse(reason.place()))),
                why);
    }

    static String forDropOf(TableName table, String column) {
        String target = word(new FieldPath(List.of(table.table(), column)).toString());
        return comment(Stream.of("sql:" + target, "by_name:" + target), CONSUMERS_HAVE_MOVED);
    }

    static String forNoUndoOf(TableName table) {
        return comment(Stream.of("undo:" + word(table.table())), "it cannot be undone");
    }

    /** An accept comment would cover any count of rows, so such harm is left to its declaration. */
    private static boolean needsDeclaration(Reason reason) {
        Cause cause = reason.impact().cause();
        return cause instanceof Cause.NotAsDeclared
                || (cause instanceof Cause.Written written
                        && written.write().isPresent()
                        && written.declaration().isPresent());
    }

    private static String comment(Stream<String> targets, String why) {
        return "-- fieldproof: accept " + targets.distinct().collect(joining(" ")) + " because " + why;
    }

    /** A name stays one word of one line. */
    private static String word(String name) {
        String line = name.replaceAll("\\R", " ");
        return line.matches("([^\\s,\"]|\"[^\"]*\")*") ? line : '"' + line.replace("\"", "") + '"';
    }
}
