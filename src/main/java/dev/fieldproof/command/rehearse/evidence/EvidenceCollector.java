package dev.fieldproof.command.rehearse.evidence;

import com.google.common.collect.Lists;
import dev.fieldproof.base.Progress;
import dev.fieldproof.command.rehearse.copy.CopyAtStart;
import dev.fieldproof.command.rehearse.copy.StatementResult;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes a rehearsal's checks in their order: the migration on the copy, then its undo, then the questions to the source. */
public final class EvidenceCollector {
    private final CheckContext context;
    private final CopyAtStart start;
    private final CopyChecks onCopy;
    private final UndoChecks undo;

    /** Looks at the copy as it is now, for all that is compared before and after. */
    public EvidenceCollector(CheckContext context, CopyAtStart start) {
        this.context = context;
        this.start = start;
        this.onCopy = new CopyChecks(context, start);
        this.undo = new UndoChecks(context, start, onCopy);
    }

    public CopyAtStart start() {
        return start;
    }

    /** For each statement, up to the one that ends the rehearsal if one does. */
    public List<StatementEvidence> collect(Progress progress) {
        List<CopyChecks.Step> steps = onCopy.run(undo::before, progress);
        List<StatementEvidence> evidence = Lists.transform(steps, CopyChecks.Step::evidence);
        List<StatementResult> undone =
                goesOn(evidence) ? undo.run(evidence.getLast().lineage(), progress) : List.of();
        Optional<SourceQuestions> source = context.plan()
                .scan()
                .map(scan -> SourceQuestions.of(
                        scan,
                        context,
                        start,
                        Stream.concat(
                                        steps.stream()
                                                .map(step ->
                                                        step.evidence().result().toSimulate(step.compared())),
                                        undone.stream().map(result -> result.toSimulate(Map.of())))
                                .toList(),
                        progress));
        if (source.isPresent()) {
            new ScanSize(start, steps).describe().ifPresent(progress::say);
            evidence = SourceChecks.complete(context, start, steps, source.get());
        }
        return goesOn(evidence) ? undo.addTo(evidence, source) : evidence;
    }

    private static boolean goesOn(List<StatementEvidence> evidence) {
        return !evidence.getLast().result().attempt().ends();
    }

    public List<String> notes() {
        return onCopy.notes();
    }
}
