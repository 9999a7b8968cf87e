package dev.fieldproof.command.audit;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fieldproof.base.Json;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.rule.Finding;
import dev.fieldproof.model.Metadata;
import java.util.List;

/** The audit for programs. Keys are only ever added. */
public final class AuditJson {
    private AuditJson() {}

    public static String of(List<TableAudit> audits) {
        ObjectNode root = JsonNodeFactory.instance.objectNode().put("format", 1);
        ArrayNode tables = root.putArray("tables");
        for (TableAudit audit : audits) {
            ObjectNode table = tables.addObject().put("table", audit.table());
            switch (audit) {
                case TableAudit.Audited audited -> facts(audited, table);
                case TableAudit.Damaged _ -> table.put("error", "its metadata cannot be read");
                case TableAudit.Unreachable unreachable -> table.put("error", unreachable.error());
            }
            ArrayNode findings = table.putArray("findings");
            for (Finding finding : audit.findings()) {
                findings.addObject()
                        .put("rule", finding.rule())
                        .put("severity", Words.key(finding.severity()))
                        .put("column", finding.column().orElse(null))
                        .put(
                                "field_id",
                                finding.fieldId().isPresent()
                                        ? finding.fieldId().getAsInt()
                                        : null)
                        .put("files", finding.extent().files())
                        .put("rows", finding.extent().rows())
                        .put("message", finding.message());
            }
        }
        return Json.pretty(root);
    }

    private static void facts(TableAudit.Audited audit, ObjectNode table) {
        Metadata metadata = audit.metadata();
        ArrayNode columns = table.put("format_version", metadata.formatVersion())
                .put("schemas", metadata.schemas().size())
                .put("current_schema_id", metadata.currentSchemaId())
                .put("snapshots", metadata.snapshots().size())
                .put("data_files", audit.dataFiles())
                .put("delete_files", audit.deleteFiles())
                .put("footers_read", audit.footersRead())
                .putArray("columns");
        metadata.schema()
                .fields()
                .forEach(field -> columns.addObject()
                        .put("id", field.id())
                        .put("name", field.path().toString())
                        .put("type", field.type().toString()));
    }
}
