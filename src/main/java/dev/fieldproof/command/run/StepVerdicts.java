package dev.fieldproof.command.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.fieldproof.base.Words;
import dev.fieldproof.check.Check;
import dev.fieldproof.check.CheckKind;
import dev.fieldproof.impact.Assessment;
import dev.fieldproof.impact.Evidence;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.HistoryEvidence;
import dev.fieldproof.impact.Judge;
import dev.fieldproof.impact.QueryName;
import dev.fieldproof.impact.QueryResult;
import dev.fieldproof.impact.QueryTrial;
import dev.fieldproof.impact.RequiredCheck;
import dev.fieldproof.impact.TableEvidence;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.Outcome;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import dev.fieldproof.result.Effect;
import dev.fieldproof.workspace.Transition;
import dev.fieldproof.workspace.Workloads;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** What a step's statements, taken together, did to the consumers of each table. Its writes are test data, so values are not judged. */
final class StepVerdicts {
    private final List<Transition> transitions;
    private final List<TableConsumer> consumers;
    private final UnaryOperator<TableState> crossChecked;
    private final Optional<Workloads> workloads;

    /** Each table when the step first saw it, by UUID; so is {@code last}. */
    private final Map<String, TableState> first = new LinkedHashMap<>();

    private final Map<String, TableState> last = new LinkedHashMap<>();
    private final Set<String> created = new HashSet<>();

    /**
     * @param others the consumers besides the standard ones
     * @param crossChecked compares a table's rows, unless that has been done or is switched off
     * @param workloads empty if the cross-check is switched off
     */
    StepVerdicts(
            List<Transition> transitions,
            List<TableConsumer> others,
            UnaryOperator<TableState> crossChecked,
            Optional<Workloads> workloads) {
        this.consumers = TableConsumer.standardAnd(others);
        this.workloads = workloads;
        this.transitions = transitions;
        this.crossChecked = crossChecked;
        for (Transition transition : transitions) {
            transition.before().forEach(first::putIfAbsent);
            created.addAll(Sets.difference(transition.after().keySet(), first.keySet()));
            transition.after().forEach(first::putIfAbsent);
            last.putAll(transition.after());
        }
    }

    /** A table that the step made has no consumer yet, unless it took the name of another. One that lost its name is judged by its successor. */
    List<Effect> effects() {
        Set<TableState> replaced = last.keySet().stream()
                .flatMap(uuid -> predecessor(uuid).stream())
                .collect(toSet());
        List<Effect> effects = new ArrayList<>();
        for (String uuid : List.copyOf(last.keySet())) {
            boolean hasConsumers =
                    predecessor(uuid).isPresent() || (!created.contains(uuid) && !replaced.contains(first.get(uuid)));
            // The cross-check is paid for only if something else shows a change.
            if (hasConsumers && effect(uuid, List.of()).hasImpact()) {
                last.computeIfPresent(uuid, (_, table) -> crossChecked.apply(table));
                effects.add(effect(uuid, List.of()));
            }
        }
        return effects;
    }

    /** As with a reader, harm to a writer or a stream fails a step that does not expect it. */
    static List<Check> failures(List<Effect> effects) {
        return effects.stream()
                .flatMap(effect -> effect.assessment().impacts().stream())
                .filter(impact -> impact.consumer() instanceof TableConsumer.Workload
                        && impact.verdict().isHarm())
                .map(impact -> Check.automatic(CheckKind.CROSS_CHECK)
                        .failed(
                                "the test rows",
                                Words.key(impact.verdict()),
                                "for " + impact.consumer().name() + ", " + impact.message())
                        .of(new Check.Reading(impact.consumer(), false)))
                .toList();
    }

    /** For a table about which the step expects verdicts, whether or not it felt anything. */
    Assessment of(Observation table) {
        String uuid = table.metadata().uuid();
        if (last.computeIfPresent(uuid, (_, state) -> crossChecked.apply(state)) == null) {
            List<RequiredCheck> required = RequiredCheck.ofTable(table.name(), consumers);
            required.add(new RequiredCheck.History(table.name()));
            return Judge.judge(consumers, required, Map.of());
        }
        boolean refused = transitions.stream().anyMatch(transition -> transition.outcome() instanceof Outcome.Refused);
        return effect(uuid, refused ? List.of(Gap.REFUSAL) : List.of()).assessment();
    }

    private Effect effect(String uuid, List<Gap> ofStatements) {
        TableState after = requireNonNull(last.get(uuid));
        TableState before = predecessor(uuid).orElse(requireNonNull(first.get(uuid)));
        TableName name = before.table().name();
        TableEvidence table = new TableEvidence(consumers);
        Map<RequiredCheck, Evidence> evidence = new LinkedHashMap<>(ofQueries(name));
        evidence.put(new RequiredCheck.Applied(name, transitions.size()), Evidence.except(ofStatements));
        if (consumers.contains(TableConsumer.HISTORY)) {
            evidence.put(new RequiredCheck.History(name), HistoryEvidence.of(before, after));
        }
        List<RequiredCheck> required = RequiredCheck.ofTable(name, consumers);
        required.addAll(evidence.keySet());
        evidence.putAll(
                before.uuid().equals(uuid)
                        ? table.ofChange(before, after, Set.of())
                        : table.ofRebuild(before.table(), after));
        workloads.ifPresent(tried ->
                evidence.putAll(tried.evidence(name, before, after.table().name(), after, Optional.empty())));
        return new Effect(before.table(), after.table(), Judge.judge(consumers, required, evidence));
    }

    /** Of the views on a table that worked when the step began, unless another table is to blame for their failure. */
    private Map<RequiredCheck, Evidence> ofQueries(TableName table) {
        Map<RequiredCheck, Evidence> evidence = new LinkedHashMap<>();
        for (QueryTrial trial : transitions.getLast().queriesAfter().values()) {
            QueryTrial earlier = transitions.getFirst().queriesBefore().get(trial.title());
            boolean worked = !(trial.before() instanceof QueryResult.Fails)
                    && (earlier == null
                            || !(earlier.now() instanceof QueryResult.Fails
                                    || earlier.now() instanceof QueryResult.Gone));
            Optional<TableName> culprit = trial.blame()
                    .map(QueryTrial.Blame::table)
                    .filter(blamed -> first.values().stream()
                            .anyMatch(state -> state.table().name().equals(blamed)));
            boolean reads = trial.reads().contains(table)
                    || (earlier != null && earlier.reads().contains(table));
            if (worked && reads && culprit.map(table::equals).orElse(true)) {
                RequiredCheck.Query check =
                        new RequiredCheck.Query(table, trial.title(), new QueryName.Sql(trial.title()));
                evidence.put(
                        check,
                        trial.evidence(
                                check,
                                new QueryTrial.Blame(table, trial.blame().flatMap(QueryTrial.Blame::field)),
                                QueryTrial.Basis.ALL_ROWS,
                                QueryTrial.Allowance.NONE));
            }
        }
        return evidence;
    }

    /** The table that had this one's name when the step began, if that is another one. */
    private Optional<TableState> predecessor(String uuid) {
        TableName name = requireNonNull(last.get(uuid)).table().name();
        return first.values().stream()
                .filter(old -> !created.contains(old.uuid())
                        && !old.uuid().equals(uuid)
                        && old.table().name().equals(name))
                .findFirst();
    }
}
