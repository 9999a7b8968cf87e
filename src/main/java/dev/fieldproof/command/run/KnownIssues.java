package dev.fieldproof.command.run;

import dev.fieldproof.base.Words;
import dev.fieldproof.check.Check;
import dev.fieldproof.check.Status;
import dev.fieldproof.scenario.Step;
import java.util.List;

/** Holds a step's failures against the defect that it is known to show. */
final class KnownIssues {
    private KnownIssues() {}

    /** Returns whether the issue showed. If so, the failures that match it are marked as known; if not, one is added. */
    static boolean settle(Step.KnownIssue issue, int release, List<Check> checks) {
        Check.Subject subject = Check.expected("known_issue", issue.at());
        List<Check> failures = checks.stream().filter(Check::isFailed).toList();
        if (failures.isEmpty()) {
            checks.add(
                    subject.failed(issue.matches(), "no failure", "the known issue does not show on Trino " + release)
                            .noting("if Trino has fixed it, take " + release + " out of "
                                    + Words.quoted(issue.trino().text())));
            return false;
        }
        if (failures.stream().noneMatch(failure -> failure.fullMessage().contains(issue.matches()))) {
            checks.add(subject.failed(
                    issue.matches(),
                    failures.getFirst().message(),
                    "the step fails, but not with " + Words.quoted(issue.matches())));
            return false;
        }
        checks.replaceAll(check -> check.isFailed() && check.fullMessage().contains(issue.matches())
                ? issue.link().map(check::noting).orElse(check).withStatus(Status.KNOWN_ISSUE)
                : check);
        return true;
    }
}
