package dev.fieldproof.command.rehearse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fieldproof.base.Json;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.Field;

/** A rehearsal for programs. Keys are only ever added. */
public final class RehearsalJson {
    private RehearsalJson() {}

    public static String of(Rehearsal rehearsal, Gate gate) {
        ObjectNode root = JsonNodeFactory.instance
                .objectNode()
                .put("format", 1)
                .put("table", rehearsal.table())
                .put("source_trino", rehearsal.sourceTrino().orElse(null))
                .put("trino", rehearsal.trino())
                .put("passed", gate.passes(rehearsal));
        verdicts(rehearsal.last(), root);
        ArrayNode statements = root.putArray("statements");
        for (Rehearsal.Step step : rehearsal.steps()) {
            ObjectNode statement = statements
                    .addObject()
                    .put("sql", step.sql())
                    .put("accepted", step.error().isEmpty())
                    .put("error", step.error().orElse(null));
            verdicts(step, statement);
            ArrayNode reasons = statement.putArray("reasons");
            step.worstFirst()
                    .forEach(impact -> reasons.addObject()
                            .put("consumer", impact.consumer().name())
                            .put("column", impact.column().orElse(null))
                            .put("field_id", impact.field().map(Field::id).orElse(null))
                            .put("verdict", Words.key(impact.verdict()))
                            .put("message", rehearsal.explain(impact, text -> text, sql -> sql))
                            .put("query", rehearsal.query(impact).orElse(null))
                            .put("waved_through", gate.wavesThrough(impact, rehearsal)));
        }
        rehearsal.notes().forEach(root.put("not_tried", rehearsal.notTried()).putArray("notes")::add);
        return Json.pretty(root);
    }

    private static void verdicts(Rehearsal.Step step, ObjectNode parent) {
        ObjectNode verdicts = parent.putObject("verdicts");
        step.assessment()
                .consumers()
                .forEach(consumer -> verdicts.put(
                        consumer.name(), Words.key(step.assessment().verdict(consumer))));
    }
}
