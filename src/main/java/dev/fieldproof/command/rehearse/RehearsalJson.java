package dev.fieldproof.command.rehearse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fieldproof.base.Json;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.TableConsumer;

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
            step.harms()
                    .forEach(harm -> reasons.addObject()
                            .put("consumer", Words.key(harm.consumer()))
                            .put("column", harm.column().orElse(null))
                            .put(
                                    "field_id",
                                    harm.fieldId().stream().boxed().findFirst().orElse(null))
                            .put("verdict", Words.key(harm.verdict()))
                            .put("message", harm.explain(text -> text, sql -> sql))
                            .put("query", harm.query().orElse(null))
                            .put("waved_through", gate.wavesThrough(harm)));
        }
        rehearsal.notes().forEach(root.put("not_tried", rehearsal.notTried()).putArray("notes")::add);
        return Json.pretty(root);
    }

    private static void verdicts(Rehearsal.Step step, ObjectNode parent) {
        ObjectNode verdicts = parent.putObject("verdicts");
        for (TableConsumer consumer : TableConsumer.values()) {
            verdicts.put(Words.key(consumer), Words.key(step.verdict(consumer)));
        }
    }
}
