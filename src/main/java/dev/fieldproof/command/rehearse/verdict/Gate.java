package dev.fieldproof.command.rehearse.verdict;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.function.Predicate.not;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.fieldproof.base.UsageException;
import dev.fieldproof.base.Words;
import dev.fieldproof.command.rehearse.copy.Attempt;
import dev.fieldproof.engine.EngineProviders;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.impact.Difference;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.Verdict;
import dev.fieldproof.migration.Acceptance;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.text.Position;
import dev.fieldproof.text.Problems;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Decides whether a rehearsal passes. */
public final class Gate {
    private final Map<String, TableConsumer> known;
    private final Set<TableConsumer> consumers;
    private final Set<TableConsumer> named;
    private final List<Acceptance> flags;
    private final boolean strict;

    /**
     * @param consumers those that count; empty for the usual ones and the engines
     * @param engines the readers, writers and streams that take part, and the undo if it does
     * @param accepted each as {@code CONSUMER:COLUMN}
     * @param strict whether missing evidence counts as harm does
     */
    public Gate(List<String> consumers, List<TableConsumer> engines, List<String> accepted, boolean strict) {
        this.known = Maps.uniqueIndex(
                Iterables.concat(TableConsumer.rehearsedAnd(List.of(TableConsumer.RUNNING_WRITER)), engines),
                TableConsumer::name);
        this.strict = strict;
        this.named =
                consumers.stream().map(name -> consumer("--consumers", name)).collect(toImmutableSet());
        this.consumers = named.isEmpty()
                ? Sets.difference(Set.copyOf(known.values()), Set.of(TableConsumer.BY_POSITION))
                : named;
        this.flags = accepted.stream().map(this::flag).toList();
    }

    /** @throws InvalidInputException if a comment accepts harm to a consumer that there is not */
    public void check(Migration migration) {
        Problems problems = new Problems();
        migration.statements().stream()
                .flatMap(statement -> statement.directives().acceptances().stream())
                // A file stays valid for whoever runs it with fewer engines.
                .filter(acceptance -> !known.containsValue(acceptance.consumer())
                        && howToAdd(acceptance.consumer().name()).isEmpty())
                .forEach(acceptance -> problems.add(
                        acceptance.comment().orElseThrow().at(),
                        "there is no consumer "
                                + Words.quoted(acceptance.consumer().name()),
                        Words.suggestion(acceptance.consumer().name(), known.keySet())));
        problems.throwIfAny();
    }

    public boolean passes(Rehearsal rehearsal) {
        return rehearsal.stop().isEmpty() && rehearsal.reasons().stream().noneMatch(this::blocks);
    }

    public boolean blocks(Reason reason) {
        return (counts(reason.consumer()) || reason.impact().cause() instanceof Cause.Unloadable)
                && (reason.verdict().isHarm() || (strict && reason.verdict() == Verdict.UNKNOWN))
                && acceptance(reason).isEmpty();
    }

    /** Those that {@code --consumers} names. */
    public Set<TableConsumer> named() {
        return named;
    }

    public boolean counts(TableConsumer consumer) {
        return consumers.contains(consumer);
    }

    public Optional<Acceptance> acceptance(Reason reason) {
        return Stream.concat(reason.statement().directives().acceptances().stream(), flags.stream())
                .filter(acceptance -> covers(acceptance, reason))
                .findFirst();
    }

    /** Those of the rehearsal, and one for each comment that accepts nothing. */
    public List<String> warnings(Rehearsal rehearsal) {
        List<String> warnings = new ArrayList<>(rehearsal.warnings());
        // A comment in a dbt model stands above all of the model's statements.
        Set<Acceptance> unused = new LinkedHashSet<>();
        rehearsal
                .steps()
                .forEach(step -> unused.addAll(step.statement().directives().acceptances()));
        for (Rehearsal.Step step : rehearsal.steps()) {
            if (step.attempt().status() == Attempt.Status.REFUSED) {
                step.statement().directives().acceptances().forEach(unused::remove);
            }
        }
        for (Reason reason : rehearsal.reasons()) {
            reason.statement().directives().acceptances().stream()
                    .filter(acceptance -> covers(acceptance, reason))
                    .forEach(unused::remove);
        }
        for (Acceptance acceptance : unused) {
            if (known.containsValue(acceptance.consumer())) {
                Position at = acceptance.comment().orElseThrow().at();
                warnings.add(at.place() + ": accept " + acceptance + " matches nothing that this statement does");
            }
        }
        return warnings;
    }

    private static boolean covers(Acceptance acceptance, Reason reason) {
        Cause cause = reason.impact().cause();
        // What was not rehearsed at all is unknown for every consumer, and one acceptance speaks for them all.
        boolean forAll = cause instanceof Cause.NoEvidence(Gap missing) && missing.kind() == Gap.Kind.NOT_REPRODUCED;
        if (!acceptance.consumer().equals(forAll ? TableConsumer.SQL : reason.consumer())
                || cause instanceof Cause.Unloadable
                || reason.repeatsAnError()) {
            return false;
        }
        if (cause instanceof Cause.NoEvidence(Gap gap) && gap.kind() == Gap.Kind.PERMISSIONS) {
            // Such a statement need not name a table, so it is enough that the comment stands above it.
            return acceptance.comment().isPresent();
        }
        String target = plain(acceptance.target());
        if (reason.query().filter(query -> isTail(target, plain(query))).isPresent()) {
            return true;
        }
        if (acceptance.comment().isPresent() && isBeyondAComment(reason)) {
            return false;
        }
        String table = plain(reason.table().toString());
        return isTail(target, table)
                || reason.columnNames().stream()
                        .map(Gate::plain)
                        .anyMatch(column -> target.equals(column)
                                || (target.endsWith("." + column) && isTail(target, table + "." + column)));
    }

    /** Harm that the author of a comment on a column or a table may not have known of. */
    private static boolean isBeyondAComment(Reason reason) {
        return reason.consumer().equals(TableConsumer.SQL)
                && switch (reason.impact().cause()) {
                    case Cause.QueryFails _, Cause.NotAsDeclared _ -> true;
                    case Cause.Differs(var _, Difference difference, var _) ->
                        reason.query().isPresent()
                                && (isOfOtherRows(difference) || difference instanceof Difference.AllRowsGone);
                    // The comment is above the last statement of a rebuild, and an earlier one wrote the rows.
                    case Cause.Written written ->
                        isOfOtherRows(written.difference())
                                && written.write()
                                        .filter(not(reason.statement().place()::equals))
                                        .isPresent();
                    default -> false;
                };
    }

    private static boolean isOfOtherRows(Difference difference) {
        return difference instanceof Difference.ValuesChanged
                || difference instanceof Difference.ValuesShuffled
                || difference instanceof Difference.RowsRemoved;
    }

    /** Whether the text is the name, or the name less its catalog, its schema or its folders. */
    private static boolean isTail(String text, String name) {
        return name.equals(text) || name.endsWith("/" + text) || (!name.endsWith(".sql") && name.endsWith("." + text));
    }

    private static String plain(String name) {
        return name.replace("\"", "").toLowerCase(Locale.ROOT);
    }

    private Acceptance flag(String text) {
        Acceptance acceptance = Acceptance.parse(text, Optional.empty())
                .orElseThrow(() -> new UsageException(
                        "Cannot use --accept " + text + ": write CONSUMER:COLUMN, as in by_name:amount"));
        consumer("--accept", acceptance.consumer().name());
        return acceptance;
    }

    private TableConsumer consumer(String flag, String name) {
        TableConsumer consumer = known.get(name.strip());
        if (consumer == null) {
            throw new UsageException("Cannot use the consumer " + Words.quoted(name) + " in " + flag + ": "
                    + howToAdd(name).orElseGet(() -> Words.suggestion(name, known.keySet())));
        }
        return consumer;
    }

    /** For a consumer that only a flag brings in. */
    private static Optional<String> howToAdd(String consumer) {
        if (consumer.equals(TableConsumer.UNDO.name())) {
            return Optional.of("give --undo");
        }
        return EngineProviders.INSTALLED
                .reader(consumer)
                .map(_ -> "--readers")
                .or(() -> EngineProviders.INSTALLED
                        .workload(consumer)
                        .map(name -> "--" + name.role().listName()))
                .map("add it to "::concat);
    }
}
