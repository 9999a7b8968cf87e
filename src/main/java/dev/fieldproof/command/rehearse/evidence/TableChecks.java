package dev.fieldproof.command.rehearse.evidence;

import static java.util.stream.Collectors.toSet;

import dev.fieldproof.command.rehearse.copy.CopyAtStart;
import dev.fieldproof.command.rehearse.copy.Lineage;
import dev.fieldproof.command.rehearse.copy.TableHistory;
import dev.fieldproof.command.rehearse.copy.TableHistory.Event;
import dev.fieldproof.impact.Cause;
import dev.fieldproof.impact.DefinitionChange;
import dev.fieldproof.impact.Difference;
import dev.fieldproof.impact.Evidence;
import dev.fieldproof.impact.Gap;
import dev.fieldproof.impact.Impact;
import dev.fieldproof.impact.QueryName;
import dev.fieldproof.impact.QueryResult;
import dev.fieldproof.impact.QueryTrial;
import dev.fieldproof.impact.RequiredCheck;
import dev.fieldproof.impact.RowComparison;
import dev.fieldproof.impact.TableEvidence;
import dev.fieldproof.impact.TableState;
import dev.fieldproof.migration.FileStatement;
import dev.fieldproof.model.Column;
import dev.fieldproof.model.ColumnHistory;
import dev.fieldproof.model.FooterCounts;
import dev.fieldproof.model.Intent;
import dev.fieldproof.model.LiveFile;
import dev.fieldproof.model.Observation;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.model.TableName;
import dev.fieldproof.workspace.ConsumerQueries;
import dev.fieldproof.workspace.Workloads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The checks of one of the source's tables. They are made on its copy, and say where the copy cannot speak for the source. */
public final class TableChecks {
    private final CopyAtStart.Table start;
    private final TableName name;
    private final TableEvidence evidence;

    /**
     * The table that has the name now, or else the table itself under another name.
     *
     * @param rebuilt whether its fields' ids are not those of the source's table
     */
    public record Current(TableName name, TableState state, TableHistory history, boolean rebuilt) {}

    TableChecks(CopyAtStart.Table start, List<TableConsumer> consumers) {
        this.start = start;
        this.name = start.name();
        this.evidence = new TableEvidence(consumers);
    }

    /** Empty if the table was dropped, and no other has its name. */
    Optional<Current> find(Lineage lineage, Function<TableName, TableState> states) {
        return (lineage.tables().containsKey(name) ? Optional.of(name) : lineage.nameOf(name)).map(current -> {
            TableHistory history = lineage.history(current);
            return new Current(
                    current,
                    states.apply(current),
                    history,
                    history.has(Event.CREATED) || !history.origin().equals(Optional.of(name)));
        });
    }

    /** @param replacements the ids of the fields that have taken over from others */
    Map<RequiredCheck, Evidence> ofTable(Current now, Set<Integer> replacements) {
        TableState before = asSource(start.expected(), name);
        TableState after = keepsUncopiedFiles(now)
                ? asSource(now.state(), now.name())
                : named(now.state(), now.name(), now.state().table().files());
        boolean rebuilt = (now.rebuilt() || start.isRebuiltAnyway())
                && after.loadFailures().isEmpty();
        Map<RequiredCheck, Evidence> records = new HashMap<>(
                rebuilt ? evidence.ofRebuild(before.table(), after) : evidence.ofChange(before, after, replacements));
        records.replaceAll((check, found) -> found.and(Evidence.except(gaps(check, now))));
        if (start.isRebuiltAnyway()) {
            records.replaceAll((_, found) -> withoutInserts(found));
        }
        return records;
    }

    /** Nobody else inserts into a table that every run replaces. */
    private static Evidence withoutInserts(Evidence found) {
        return new Evidence(
                found.impacts().stream()
                        .filter(impact -> impact.cause() != Cause.InSql.MUST_BE_GIVEN
                                && impact.cause() != Cause.InSql.NO_LONGER_NULLABLE)
                        .toList(),
                found.gaps());
    }

    Map<RequiredCheck, Evidence> ofWorkloads(Current now, Workloads workloads) {
        Optional<Gap> unseen = now.history().writes().stream()
                .filter(write -> write.parsed().intent() instanceof Intent.Write intent
                        && intent.mode() != Intent.WriteMode.APPEND
                        && (!now.history().samples().isEmpty() || now.history().has(Event.DIVERGED)))
                .findFirst()
                .map(
                        write -> new Gap(
                                Gap.Kind.NEEDS_ALL_ROWS,
                                "the statement at " + write.place()
                                        + " changed none of the copy's few rows, but may change the source's, which stops some streams"));
        return workloads.evidence(name, start.state(), now.name(), now.state(), unseen);
    }

    Map<RequiredCheck, Evidence> ofDrop() {
        return evidence.ofDrop(name);
    }

    /** The definition of a view that has taken the table's name. */
    Evidence ofView(QueryResult view) {
        Impact notice = Impact.of(name, TableConsumer.SQL, Optional.empty(), new Difference.NowAView());
        QueryResult now = view instanceof QueryResult.Rows rows
                ? new QueryResult.Compared(
                        RowComparison.ofColumns(
                                Column.of(start.expected().table().schema().columns()),
                                rows.digest().columns()),
                        Optional.empty())
                : view;
        RequiredCheck.Query check =
                new RequiredCheck.Query(name, ConsumerQueries.title(name), new QueryName.View(name));
        return Evidence.of(notice)
                .and(new QueryTrial(check.title(), Set.of(name), new QueryResult.Works(), now, Optional.empty())
                        .evidence(
                                check,
                                new QueryTrial.Blame(name, Optional.empty()),
                                QueryTrial.Basis.ALL_ROWS,
                                QueryTrial.Allowance.NONE));
    }

    /** What the copy's files leave open. */
    private List<Gap> gaps(RequiredCheck check, Current now) {
        List<Gap> gaps = new ArrayList<>();
        Map<Event, FileStatement> events = now.history().events();
        if (events.containsKey(Event.DIVERGED) && !(check instanceof RequiredCheck.Definition)) {
            gaps.add(new Gap(
                    Gap.Kind.NEEDS_ALL_ROWS,
                    "the copy lacks the files of the write at "
                            + events.get(Event.DIVERGED).place() + ", which failed on it"));
        }
        if (check instanceof RequiredCheck.Files) {
            start.gaps().stream()
                    .filter(gap -> gap.kind() == Gap.Kind.FILES_UNREAD)
                    .forEach(gaps::add);
            if (events.containsKey(Event.UNSEEN_DELETES)
                    && start.source().oneOfEachKind().stream()
                            .allMatch(file -> file.entry().isData())) {
                gaps.add(new Gap(
                        Gap.Kind.WRITE_NOT_TRIED,
                        "the statement at " + events.get(Event.UNSEEN_DELETES).place()
                                + " left no delete file on the copy's few rows, but may on the source's"));
            }
        } else if (check instanceof RequiredCheck.Reads) {
            start.gaps().stream()
                    .filter(gap -> gap.kind() != Gap.Kind.FILES_UNREAD)
                    .forEach(gaps::add);
            if (events.containsKey(Event.CHANGED_WITHOUT_FILE_KIND) && keepsUncopiedFiles(now)) {
                gaps.add(new Gap(
                        Gap.Kind.SAMPLE_LOST,
                        "an earlier write replaced the sampled files, so the statement at "
                                + events.get(Event.CHANGED_WITHOUT_FILE_KIND).place()
                                + " was not tested against the table's older files"));
            }
        }
        return gaps;
    }

    /** What the verdicts of a rebuild do not say. */
    Optional<String> rebuildNote(Current now) {
        return now.state().uuid().equals(start.state().uuid()) || start.isRebuiltAnyway()
                ? Optional.empty()
                : Optional.of(
                        name
                                + " is rebuilt, and loses its snapshots and its UUID, on which time travel and streaming readers depend.");
    }

    List<DefinitionChange> definitionChanges(Current now) {
        return DefinitionChange.between(
                start.expected().table().metadata(), now.state().table().metadata());
    }

    List<ColumnHistory> columns(Current now) {
        Observation table = now.state().table();
        return ColumnHistory.of(
                table.metadata(),
                keepsUncopiedFiles(now)
                        ? start.source()
                                .footerCounts()
                                .plus(FooterCounts.of(table.addedSince(
                                        Optional.of(start.state().table()))))
                        : table.footerCounts());
    }

    private boolean keepsUncopiedFiles(Current now) {
        return !start.extent().isWhole()
                && !now.rebuilt()
                && !now.history().has(Event.REFILLED)
                && !now.history().has(Event.REWRITTEN);
    }

    /** A sampled table's files stay, whatever the migration did to their few copies, beside those that it adds. */
    private TableState asSource(TableState state, TableName sourceName) {
        return named(
                state,
                sourceName,
                start.extent().isWhole()
                        ? state.table().files()
                        : Stream.concat(start.source().oneOfEachKind().stream(), added(state.table()))
                                .toList());
    }

    private Stream<LiveFile> added(Observation table) {
        Set<String> copied =
                start.state().table().files().stream().map(LiveFile::path).collect(toSet());
        return table.files().stream().filter(file -> !copied.contains(file.path()));
    }

    private static TableState named(TableState state, TableName sourceName, List<LiveFile> files) {
        return state.with(new Observation(sourceName, state.table().metadata(), files));
    }
}
