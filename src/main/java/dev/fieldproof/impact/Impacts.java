package dev.fieldproof.impact;

import dev.fieldproof.model.Column;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.FooterCounts;
import dev.fieldproof.model.FooterSchema;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.TableConsumer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Derives each consumer's verdict from two schemas and the live files' footers. Only harm that is new counts. */
public final class Impacts {
    private Impacts() {}

    public static Assessment between(Observation before, Observation after) {
        return between(before.metadata(), after.metadata(), after.footerCounts());
    }

    /** @param files those that are live after the change */
    public static Assessment between(Metadata before, Metadata after, FooterCounts files) {
        List<Assessment.Reason> reasons = new ArrayList<>(QueryImpact.of(before.schema(), after.schema()));
        for (TableConsumer script : List.of(TableConsumer.BY_NAME, TableConsumer.BY_POSITION)) {
            ScriptImpact harm = new ScriptImpact(script);
            for (FooterSchema shape : files.schemas().keySet()) {
                List<Column> columns = shape.asWritten(before);
                reasons.addAll(
                        onlyNew(harm.onOldFile(before.schema(), columns), harm.onOldFile(after.schema(), columns)));
            }
            reasons.addAll(harm.onNewFile(before.schema(), after.schema()));
        }
        files.schemas().keySet().stream()
                .filter(shape -> !shape.hasAllIds())
                .forEach(shape ->
                        reasons.addAll(onlyNew(mappingHarm(before, shape, before), mappingHarm(after, shape, before))));
        return new Assessment(reasons);
    }

    private static List<Assessment.Reason> onlyNew(List<Assessment.Reason> before, List<Assessment.Reason> after) {
        return after.stream()
                .filter(now -> before.stream()
                        .noneMatch(then -> then.fieldId() == now.fieldId()
                                && !now.verdict().isWorseThan(then.verdict())))
                .toList();
    }

    /** What an engine gets from a file without ids, against what the file's columns meant in {@code origin}. */
    private static List<Assessment.Reason> mappingHarm(Metadata table, FooterSchema shape, Metadata origin) {
        List<Column> read = Column.flatten(shape.asRead(table)).toList();
        List<Column> written = Column.flatten(shape.asWritten(origin)).toList();
        List<Assessment.Reason> reasons = new ArrayList<>();
        for (Field field : table.schema().fields()) {
            Optional<Column> source = IntStream.range(0, read.size())
                    .filter(i -> read.get(i).hasId(field.id()))
                    .mapToObj(written::get)
                    .findFirst();
            if (source.isPresent() && source.get().id().orElse(field.id()) != field.id()) {
                reasons.add(Assessment.Reason.of(
                        TableConsumer.BY_ID,
                        field,
                        Verdict.WRONG_DATA,
                        "in files without ids, the name mapping gives " + field.path() + " the values of field "
                                + source.get().id().getAsInt()));
            } else if (source.isEmpty() && written.stream().anyMatch(column -> column.hasId(field.id()))) {
                reasons.add(Assessment.Reason.of(
                        TableConsumer.BY_ID,
                        field,
                        Verdict.BREAKS,
                        "in files without ids, the name mapping no longer leads to " + field.path()));
            }
        }
        return reasons;
    }
}
