package dev.fieldproof.check;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.fieldproof.base.Words;
import dev.fieldproof.model.Change;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.Field;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.Names;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Schema;
import dev.fieldproof.model.Type;
import dev.fieldproof.scenario.expect.FileChecks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The checks that every statement gets. What it was meant to do comes from its SQL, never from the metadata. */
public final class AutomaticChecks {
    private AutomaticChecks() {}

    /** @param before the table that the statement names, if it existed; so is {@code after} */
    public static List<Check> afterRefusal(Optional<Observation> before, Optional<Observation> after) {
        Check.Subject subject = Check.automatic("refusal-changes-nothing");
        Function<Optional<Observation>, String> state =
                table -> table.map(found -> found.metadata().file()).orElse("no table");
        return List.of(
                before.map(Observation::metadata).equals(after.map(Observation::metadata))
                        ? subject.passed("unchanged")
                        : subject.failed(
                                        state.apply(before),
                                        state.apply(after),
                                        "Trino refused the statement, but the table's metadata changed")
                                .noting("before: " + state.apply(before) + "\nafter:  " + state.apply(after)));
    }

    public static List<Check> afterSuccess(Intent.OnTable intent, Optional<Observation> before, Observation after) {
        Optional<Observation> same = before.filter(after::isSameTable);
        List<Check> checks = new ArrayList<>();
        if (intent instanceof Intent.OnColumn) {
            before.ifPresent(earlier -> checks.add(noRewrite(earlier, after)));
        }
        same.ifPresent(earlier -> {
            checks.add(StableIds.check(intent, earlier.metadata(), after.metadata()));
            legalPromotion(intent, earlier, after).ifPresent(checks::add);
        });
        if (intent instanceof Intent.Create || intent instanceof Intent.Write) {
            List<LiveFile> written = after.addedSince(same);
            if (!written.isEmpty()) {
                checks.add(footerIds(after.schema(), written));
            }
        }
        return checks;
    }

    private static Check noRewrite(Observation before, Observation after) {
        Check.Subject subject = Check.automatic("no-rewrite");
        Set<Metadata.Snapshot> added = Sets.difference(
                Set.copyOf(after.metadata().snapshots()),
                Set.copyOf(before.metadata().snapshots()));
        if (!added.isEmpty()) {
            return subject.failed(
                    "no new snapshot",
                    Words.count(added.size(), "snapshot"),
                    "the column change added " + Words.count(added.size(), "snapshot"));
        }
        return FileDiff.between(before.files(), after.files()).requireNone(subject);
    }

    private static Optional<Check> legalPromotion(Intent intent, Observation before, Observation after) {
        // CREATE OR REPLACE starts again with no files, so it may give a reused id any type.
        if (intent instanceof Intent.Create) {
            return Optional.empty();
        }
        Check.Subject subject = Check.automatic("legal-promotion");
        Set<Integer> asked = intent instanceof Intent.RetypeColumn retype
                ? before.schema().field(retype.column()).stream()
                        .flatMap(Field::flatten)
                        .map(Field::id)
                        .collect(toSet())
                : Set.of();
        List<String> promotions = new ArrayList<>();
        for (Change change : Change.between(before.schema(), after.schema())) {
            if (change instanceof Change.Retyped(Field was, Field now)) {
                String what =
                        "field " + now.id() + " (" + now.path() + ") went from " + was.type() + " to " + now.type();
                if (!asked.contains(now.id())) {
                    return Optional.of(
                            subject.failed(was.type(), now.type(), what + ", which the statement did not ask for"));
                }
                if (!was.type().promotesTo(now.type(), after.metadata().formatVersion())) {
                    return Optional.of(subject.failed(
                            "a legal promotion",
                            what,
                            what + ", which format version " + after.metadata().formatVersion() + " does not allow"));
                }
                promotions.add(was.type() + " to " + now.type());
            }
        }
        return asked.isEmpty() ? Optional.empty() : Optional.of(subject.passed(promotions));
    }

    private static Check footerIds(Schema schema, List<LiveFile> written) {
        Check.Subject subject = Check.automatic("footer-ids");
        return FileChecks.withoutFooter(subject, written)
                .or(() -> written.stream()
                        .flatMap(file -> idFaults(
                                        schema.columns(),
                                        file.footer().orElseThrow().columns(),
                                        file.entry().constants().keySet())
                                .map(fault -> subject.failed(
                                                "the ids of schema " + schema.id(),
                                                fault,
                                                "a file that Trino wrote " + fault)
                                        .noting("file: " + file.path())))
                        .findFirst())
                .orElseGet(() -> subject.passed("the ids of schema " + schema.id()));
    }

    private static Stream<String> idFaults(List<Field> fields, List<Column> columns, Set<Integer> partitionSources) {
        Stream<String> strangers = columns.stream()
                .filter(column -> !column.isReserved() && fields.stream().noneMatch(field -> column.hasId(field.id())))
                .map(column -> "has "
                        + (column.id().isPresent()
                                ? "the unknown id " + column.id().getAsInt()
                                : "no id") + " for " + column.name());
        return Stream.concat(strangers, fields.stream().flatMap(field -> {
            Optional<Column> column = columns.stream()
                    .filter(candidate -> candidate.hasId(field.id()))
                    .findFirst();
            if (column.isEmpty()) {
                boolean optional =
                        partitionSources.contains(field.id()) || field.type().kind() == Type.Kind.UNKNOWN;
                return optional ? Stream.empty() : Stream.of("lacks field " + field.id() + " (" + field.path() + ")");
            }
            return Names.isWrittenAs(field.name(), column.get().name())
                            || field.name().equalsIgnoreCase(column.get().name())
                    ? idFaults(field.children(), column.get().children(), partitionSources)
                    : Stream.of("has the id " + field.id() + " of " + field.path() + " on "
                            + column.get().name());
        }));
    }
}
