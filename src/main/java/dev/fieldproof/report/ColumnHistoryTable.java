package dev.fieldproof.report;

import static java.util.stream.Collectors.joining;

import dev.fieldproof.model.ColumnHistory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Each column's id, the forms it has had in the schemas, and the forms in which the live files hold it. */
public final class ColumnHistoryTable {
    private static final List<String> HEADER = List.of("id", "in the schemas", "in the live files");

    private ColumnHistoryTable() {}

    /** A table that ends with a newline. */
    public static String markdown(List<ColumnHistory> lives) {
        List<List<String>> rows = new ArrayList<>();
        for (ColumnHistory life : lives) {
            String forms = String.join("<br>", inFiles(life, Markdown::code));
            rows.add(List.of(Integer.toString(life.id()), inSchemas(life, Markdown::code, " → "), forms));
        }
        return Markdown.table(HEADER, rows);
    }

    /** Aligned lines that end with a newline. */
    public static String text(List<ColumnHistory> lives) {
        List<List<String>> rows = new ArrayList<>();
        for (ColumnHistory life : lives) {
            List<String> forms = inFiles(life, form -> form);
            rows.add(List.of(Integer.toString(life.id()), inSchemas(life, form -> form, " -> "), forms.getFirst()));
            forms.stream().skip(1).forEach(form -> rows.add(List.of("", "", form)));
        }
        return Terminal.table(HEADER, rows);
    }

    private static String inSchemas(ColumnHistory life, UnaryOperator<String> code, String arrow) {
        if (life.inSchemas().isEmpty()) {
            return "unknown";
        }
        return life.inSchemas().stream()
                        .map(form -> code.apply(form.toString()))
                        .collect(joining(arrow))
                + (life.current().isEmpty() ? arrow + "dropped" : "");
    }

    private static List<String> inFiles(ColumnHistory life, UnaryOperator<String> code) {
        if (life.inFiles().isEmpty()) {
            return List.of("in no file");
        }
        List<String> lines = new ArrayList<>();
        life.inFiles().forEach((form, totals) -> lines.add(code.apply(form.toString()) + ": " + totals));
        if (life.absent().files() > 0) {
            lines.add("absent: " + life.absent());
        }
        return lines;
    }
}
