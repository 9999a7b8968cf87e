package dev.fieldproof.command.rehearse.report;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ImmutableMap;
import dev.fieldproof.base.Words;
import dev.fieldproof.command.rehearse.plan.CopyExtent;
import dev.fieldproof.command.rehearse.verdict.Gate;
import dev.fieldproof.command.rehearse.verdict.Reason;
import dev.fieldproof.command.rehearse.verdict.Rehearsal;
import dev.fieldproof.command.rehearse.verdict.RehearsalCoverage;
import dev.fieldproof.impact.DefinitionChange;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.model.ReaderVersion;
import dev.fieldproof.model.TableConsumer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What text and Markdown both say: the failures or the outcome of a pass, the remarks, and what was checked. */
record Summary(Rehearsal rehearsal, Gate gate, List<Failure> failures) {
    Summary(Rehearsal rehearsal, Gate gate) {
        this(rehearsal, gate, Failure.all(rehearsal, gate));
    }

    /** The sentence that follows the word "passed". */
    String pass() {
        if (rehearsal.steps().isEmpty()) {
            return "There is nothing to rehearse in " + rehearsal.title() + ".";
        }
        String found = accepted().isEmpty() ? "No harm" : "Only accepted harm";
        return found + " was found in " + Words.count(rehearsal.steps().size(), "statement") + " of "
                + rehearsal.title()
                + (unknown().isEmpty() ? "." : ", but some evidence is missing. With --strict, it fails.");
    }

    /** What does not decide the exit code, under its label. The most important comes first. */
    Map<String, List<String>> remarks() {
        Map<String, List<String>> remarks = new LinkedHashMap<>();
        remarks.put("Unknown", unknown());
        remarks.put("Warning", gate.warnings(rehearsal));
        remarks.put("Accepted", accepted());
        remarks.put("Changes", changes());
        remarks.put("Caution", cautions());
        remarks.put("Note", rehearsal.notes());
        remarks.put("Others", ignored());
        remarks.values().removeIf(List::isEmpty);
        return remarks;
    }

    /** The lines "Checked" and "Not checked". There are none if no statement was tried. */
    Map<String, String> coverage() {
        if (rehearsal.trino().isEmpty()) {
            return Map.of();
        }
        RehearsalCoverage coverage = rehearsal.coverage();
        List<String> checked = new ArrayList<>();
        checked.add(rows());
        ImmutableMap.of("view", coverage.views(), "query", coverage.queries(), "job", coverage.jobs())
                .forEach((noun, count) -> {
                    if (count > 0) {
                        checked.add(Words.count(count, noun));
                    }
                });
        if (coverage.refs() > 0) {
            checked.add(Words.count(coverage.refs(), "tag") + (coverage.refs() == 1 ? " or branch" : " or branches"));
        }
        Map<String, String> lines = new LinkedHashMap<>();
        List<String> notChecked = new ArrayList<>(coverage.notChecked());
        String all = String.join(", ", checked) + "; " + engines();
        if (rehearsal.stop().filter(step -> step.attempt().error().isPresent()).isEmpty()) {
            lines.put("Checked", all);
        } else if (rehearsal.steps().size() > 1) {
            lines.put("Checked", Words.count(rehearsal.steps().size() - 1L, "earlier statement") + ", on " + all);
        }
        if (rehearsal.notTried() > 0) {
            notChecked.addFirst(Words.count(rehearsal.notTried(), "later statement"));
        }
        lines.put("Not checked", String.join("; ", notChecked));
        lines.values().removeIf(String::isEmpty);
        return lines;
    }

    private String rows() {
        List<CopyExtent> extents = rehearsal.tables().stream()
                .flatMap(table -> table.extent().stream())
                .toList();
        long copied = extents.stream().mapToLong(CopyExtent::copied).sum();
        if (extents.stream().allMatch(CopyExtent::isWhole)) {
            return copied == 0
                    ? "no existing rows"
                    : copied == 1 ? "the only row" : "all " + Words.count(copied, "row");
        }
        String local =
                extents.size() == 1 ? extents.getFirst().describe() : "a sample of " + Words.count(copied, "row");
        if (extents.stream().anyMatch(extent -> extent.kind() == CopyExtent.Kind.GENERATED)) {
            local = "generated rows";
        }
        return rehearsal.coverage().sourceScanned() ? "all rows on the source, and " + local + " locally" : local;
    }

    private String engines() {
        return "reading with Trino " + rehearsal.trino().orElseThrow()
                + rehearsal
                        .sourceTrino()
                        .filter(source -> !rehearsal.trino().equals(Optional.of(source)))
                        .map(source -> " (the source runs " + source + ")")
                        .orElse("")
                + (rehearsal.engines().isEmpty() ? "" : "; also " + ReaderVersion.titles(rehearsal.engines()));
    }

    private List<String> unknown() {
        return counted(Verdict.UNKNOWN)
                .filter(reason -> !gate.blocks(reason) && !(rehearsal.stop().isPresent() && reason.repeatsAnError()))
                .map(reason -> reason.statement().place() + ": " + reason.explain(text -> text, sql -> sql))
                .distinct()
                .toList();
    }

    private List<String> cautions() {
        Set<Reason> shown =
                failures.stream().flatMap(failure -> failure.reasons().stream()).collect(toSet());
        return counted(Verdict.CAUTION)
                .filter(reason -> !shown.contains(reason))
                .map(reason -> reason.consumer().name() + ": " + reason.message())
                .distinct()
                .toList();
    }

    private List<String> accepted() {
        return rehearsal.reasons().stream()
                .filter(reason ->
                        gate.counts(reason.consumer()) && reason.verdict().isWorseThan(Verdict.CAUTION))
                .flatMap(reason -> gate.acceptance(reason).stream()
                        .map(acceptance -> reason.consumer().name() + " on "
                                + reason.query().orElse(reason.place())
                                + acceptance
                                        .comment()
                                        .map(why -> ", because " + why.value())
                                        .orElse(", by --accept")))
                .distinct()
                .toList();
    }

    private List<String> changes() {
        return rehearsal.tables().stream()
                .filter(table -> !table.definition().isEmpty())
                .map(table -> Wording.name(table.name()) + ": "
                        + table.definition().stream()
                                .map(DefinitionChange::describe)
                                .collect(joining("; ")))
                .toList();
    }

    /** One line for all the consumers that do not decide the exit code. */
    private List<String> ignored() {
        Set<TableConsumer> shown = failures.stream()
                .flatMap(failure -> failure.reasons().stream())
                .filter(gate::blocks)
                .map(Reason::consumer)
                .collect(toSet());
        List<String> hurt = rehearsal.verdicts().entrySet().stream()
                .filter(verdict -> !gate.counts(verdict.getKey())
                        && !shown.contains(verdict.getKey())
                        && verdict.getValue().isHarm())
                .map(verdict -> Wording.consumer(verdict.getKey()))
                .toList();
        return hurt.isEmpty()
                ? List.of()
                : List.of("Also affected, but not counted (see --consumers): " + String.join("; ", hurt));
    }

    private Stream<Reason> counted(Verdict verdict) {
        return rehearsal.reasons().stream()
                .filter(reason -> reason.verdict() == verdict
                        && gate.counts(reason.consumer())
                        && gate.acceptance(reason).isEmpty());
    }
}
