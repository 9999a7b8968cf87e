package dev.fieldproof.command.rehearse.evidence;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.fieldproof.base.Words;
import dev.fieldproof.command.rehearse.copy.CopyAtStart;
import dev.fieldproof.command.rehearse.copy.Lineage;
import dev.fieldproof.command.rehearse.plan.SourceTable;
import dev.fieldproof.command.rehearse.values.Span;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.TableName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** How much of the source its questions will read, by the sizes of the files in its manifests. */
record ScanSize(CopyAtStart start, List<CopyChecks.Step> steps) {
    /** Empty if the copy has left nothing to ask. */
    Optional<String> describe() {
        Multiset<TableName> scans = HashMultiset.create();
        Set<TableName> edited = new HashSet<>();
        Map<QuerySubject, Set<TableName>> queries = new HashMap<>();
        Lineage before = start.lineage();
        for (CopyChecks.Step step : steps) {
            StatementEvidence seen = step.evidence();
            Intent intent = seen.result().intent();
            if (intent instanceof Intent.WritesFiles
                    || seen.result().statement().parsed().asQuery().isPresent()) {
                boolean inPlace = intent instanceof Intent.Write write
                        && write.mode() != Intent.WriteMode.APPEND
                        && seen.result().statement().parsed().named().size() == 1;
                (inPlace ? edited : scans)
                        .addAll(before.samples(seen.result().statement().parsed()));
            }
            step.spans().values().stream()
                    .filter(counted -> counted.span().kind() == Span.Kind.REPLACEMENT)
                    .forEach(counted -> {
                        scans.addAll(counted.span().from().samples());
                        scans.addAll(counted.span().to().samples());
                    });
            step.queries().stream()
                    .filter(query -> !query.evidence().gaps().isEmpty())
                    .forEach(query -> queries.put(
                            query.subject(),
                            seen.lineage().samples(query.subject().named())));
            before = seen.lineage();
        }
        scans.addAll(edited);
        queries.values().forEach(tables -> tables.forEach(table -> scans.add(table, 2)));
        long bytes = scans.stream()
                .flatMap(name -> Stream.ofNullable(start.sources().get(name)))
                .mapToLong(SourceTable::bytes)
                .sum();
        return scans.isEmpty()
                ? Optional.empty()
                : Optional.of("--scan-source reads about " + Words.count(bytes, "byte") + " in "
                        + Words.count(scans.size(), "scan") + " of "
                        + Words.count(scans.elementSet().size(), "table")
                        + ": less where it needs only some columns, and more where rows differ and must be paired");
    }
}
