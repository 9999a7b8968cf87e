package dev.fieldproof.command.audit;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.fieldproof.base.AtomicFiles;
import dev.fieldproof.base.Json;
import dev.fieldproof.base.UsageException;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.rule.Finding;
import dev.fieldproof.check.rule.ReaderRule;
import dev.fieldproof.check.rule.Rules;
import dev.fieldproof.model.FileTotals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** The findings that a team has accepted, each with its size at the time. */
public final class Baseline {
    private final NavigableMap<Key, Entry> entries = new TreeMap<>(
            Comparator.comparing(Key::table).thenComparing(Key::rule).thenComparingInt(Key::fieldId));

    /** Each table that was audited, even with no finding, so that its loss is noticed. */
    private final SortedSet<String> tables = new TreeSet<>();

    public enum Standing {
        NEW,
        GROWN,
        KNOWN
    }

    /** A column is known by its id, so that a rename makes no finding new. */
    private record Key(String table, String rule, int fieldId) {
        static final int NO_FIELD = -1;

        static Key of(TableAudit audit, Finding finding) {
            return new Key(audit.stableName(), finding.rule(), finding.fieldId().orElse(NO_FIELD));
        }
    }

    /** @param skippedReads are counted apart, because they have no files or rows that could grow */
    private record Entry(String column, FileTotals extent, int skippedReads) {
        static final Entry NONE = new Entry("", FileTotals.NONE, 0);

        static Entry of(Finding finding) {
            return new Entry(finding.column().orElse(""), finding.extent(), ReaderRule.isSkippedRead(finding) ? 1 : 0);
        }

        Entry plus(Entry other) {
            return new Entry(column, extent.plus(other.extent), skippedReads + other.skippedReads);
        }

        boolean exceeds(Entry accepted) {
            // The count is optional in the file. With no files, a skipped read is all that the entry can stand for.
            int acceptedSkips = Math.max(accepted.skippedReads, accepted.extent.files() == 0 ? 1 : 0);
            return extent.files() > accepted.extent.files()
                    || extent.rows() > accepted.extent.rows()
                    || skippedReads > acceptedSkips;
        }
    }

    private Baseline() {}

    public static Baseline empty() {
        return new Baseline();
    }

    /**
     * The baseline in a file that is about to be replaced.
     *
     * @throws UsageException if the file holds something else, which would be lost
     */
    public static Baseline readIfPresent(Path file) {
        return file.toFile().length() == 0 ? empty() : read(file);
    }

    /** @throws UsageException if it cannot be read, or is no baseline */
    public static Baseline read(Path file) {
        JsonNode root = parse(file);
        if (root.path("format").asInt() != 1 || !root.path("findings").isArray()) {
            throw invalid(file, "it must have \"format\": 1 and a list of \"findings\", as --write-baseline writes");
        }
        Baseline baseline = new Baseline();
        int number = 0;
        for (JsonNode finding : root.path("findings")) {
            number++;
            if (!finding.path("table").isTextual()
                    || !finding.path("rule").isTextual()
                    || !finding.path("files").isIntegralNumber()
                    || !finding.path("rows").isIntegralNumber()) {
                throw invalid(file, "finding " + number + " needs a table, a rule, and numbers of files and rows");
            }
            baseline.entries.merge(
                    new Key(
                            finding.path("table").asText(),
                            finding.path("rule").asText(),
                            finding.path("field_id").asInt(Key.NO_FIELD)),
                    new Entry(
                            finding.path("column").asText(""),
                            new FileTotals(
                                    finding.path("files").asLong(),
                                    finding.path("rows").asLong()),
                            finding.path("skipped_reads").asInt()),
                    Entry::plus);
        }
        root.path("tables").forEach(table -> baseline.tables.add(table.asText()));
        baseline.entries.keySet().forEach(key -> baseline.tables.add(key.table()));
        return baseline;
    }

    private static JsonNode parse(Path file) {
        try {
            return new ObjectMapper().readTree(Files.readAllBytes(file));
        } catch (JsonProcessingException e) {
            String place =
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            throw invalid(file, "it is not JSON" + place);
        } catch (IOException e) {
            throw invalid(file, Words.reason(e));
        }
    }

    private static UsageException invalid(Path file, String reason) {
        return new UsageException("Cannot use the baseline " + file + ": " + reason);
    }

    public Set<String> tables() {
        return ImmutableSet.copyOf(tables);
    }

    /** This baseline, and what the other has on further tables. */
    public Baseline or(Baseline other) {
        Baseline both = new Baseline();
        both.copy(this, tables);
        both.copy(other, Sets.difference(other.tables, tables));
        return both;
    }

    /** With today's findings. A table loses its entries only if it was audited, or is gone. */
    public Baseline updatedBy(List<TableAudit> audits) {
        Set<String> settled = audits.stream()
                .filter(audit -> audit instanceof TableAudit.Audited || audit instanceof TableAudit.Missing)
                .map(TableAudit::stableName)
                .collect(toSet());
        Baseline updated = new Baseline();
        for (TableAudit audit : audits) {
            if (audit instanceof TableAudit.Audited || audit instanceof TableAudit.Damaged) {
                updated.tables.add(audit.stableName());
                audit.findings()
                        .forEach(finding ->
                                updated.entries.merge(Key.of(audit, finding), Entry.of(finding), Entry::plus));
            }
        }
        updated.copy(this, Sets.difference(tables, settled));
        return updated;
    }

    private void copy(Baseline from, Set<String> names) {
        tables.addAll(names);
        Maps.filterKeys(from.entries, key -> names.contains(key.table())).forEach(entries::putIfAbsent);
    }

    public void write(Path file) {
        ObjectNode root = JsonNodeFactory.instance.objectNode().put("format", 1);
        tables.forEach(root.putArray("tables")::add);
        ArrayNode findings = root.putArray("findings");
        for (Map.Entry<Key, Entry> one : entries.entrySet()) {
            ObjectNode finding = findings.addObject()
                    .put("table", one.getKey().table())
                    .put("rule", one.getKey().rule());
            if (one.getKey().fieldId() != Key.NO_FIELD) {
                finding.put("column", one.getValue().column())
                        .put("field_id", one.getKey().fieldId());
            }
            finding.put("files", one.getValue().extent().files())
                    .put("rows", one.getValue().extent().rows());
            if (one.getValue().skippedReads() > 0) {
                finding.put("skipped_reads", one.getValue().skippedReads());
            }
        }
        AtomicFiles.write(file, Json.pretty(root));
    }

    Standing standingOf(TableAudit audit, Finding finding) {
        Key key = Key.of(audit, finding);
        Entry accepted = entries.get(key);
        if (accepted == null) {
            return Standing.NEW;
        }
        Entry now = audit.findings().stream()
                .filter(other ->
                        other.rule().equals(finding.rule()) && other.fieldId().equals(finding.fieldId()))
                .map(Entry::of)
                .reduce(Entry.NONE, Entry::plus);
        // A metadata file or a manifest that cannot be read counts as one file with no rows, whatever it lists.
        boolean uncounted = audit instanceof TableAudit.Damaged
                || (audit instanceof TableAudit.Audited audited
                        && audited.hasUnreadManifests()
                        && Rules.isOfUnreadFiles(finding));
        return now.exceeds(accepted)
                        || (uncounted && now.extent().rows() < accepted.extent().rows())
                ? Standing.GROWN
                : Standing.KNOWN;
    }
}
