package dev.fieldproof.cli;

import dev.fieldproof.catalog.TableArgument;
import dev.fieldproof.check.rule.Finding;
import dev.fieldproof.check.rule.Rules;
import dev.fieldproof.command.audit.Audit;
import dev.fieldproof.command.audit.AuditJson;
import dev.fieldproof.command.audit.AuditReport;
import dev.fieldproof.command.audit.Auditor;
import dev.fieldproof.command.audit.TableAudit;
import dev.fieldproof.model.Metadata;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Hold existing tables' files against their metadata. It only reads.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "",
            "Examples:",
            "  fieldproof audit sales.orders --target staging",
            "  fieldproof audit 'sales.*' --target staging --fail-on warning",
            "  fieldproof audit s3://lake/orders/metadata/v7.metadata.json --format json"
        })
final class AuditCommand implements Callable<Integer> {
    private final Shell shell;

    @Parameters(
            paramLabel = "TABLE",
            arity = "1..*",
            description = "schema.table, catalog.schema.table, schema.*, or a metadata file in S3 or on the disk.")
    private List<String> tables = new ArrayList<>();

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (default), json or markdown.")
    private Format format = Format.TEXT;

    @Option(
            names = "--fail-on",
            paramLabel = "SEVERITY",
            description = "Exit with 1 from this severity up: error (default), warning, info or never.")
    private Threshold failOn = Threshold.ERROR;

    @Option(names = "--strict", description = "Exit with 1 if a file could not be inspected, whatever --fail-on says.")
    private boolean strict;

    @Option(names = "--ignore", paramLabel = "RULE", split = ",", description = "Leave this rule's findings out.")
    private Set<String> ignored = new HashSet<>();

    @Option(names = "--sample", paramLabel = "N", description = "Open only this many data files.")
    private @Nullable Integer sample;

    @Option(
            names = "--ref",
            paramLabel = "BRANCH",
            description = "The branch or tag whose files are audited (default: main).")
    private String ref = Metadata.MAIN;

    @Mixin
    private TargetOptions target;

    enum Threshold {
        ERROR,
        WARNING,
        INFO,
        NEVER;

        boolean isReachedBy(Finding finding) {
            return this != NEVER && finding.severity().compareTo(Finding.Severity.valueOf(name())) >= 0;
        }
    }

    AuditCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        Auditor.Options options =
                new Auditor.Options(ref, sample == null ? OptionalInt.empty() : OptionalInt.of(sample), ignored);
        List<TableArgument> arguments =
                tables.stream().map(TableArgument::parse).toList();
        TableSource source = TableSource.open(arguments, target.targets(shell));
        Auditor auditor = new Auditor(source.store(), options, shell.progress());
        List<TableAudit> audits = new Audit(auditor).of(arguments, source.engine());
        shell.out()
                .print(shell.secrets()
                        .hide(
                                switch (format) {
                                    case TEXT -> AuditReport.text(audits);
                                    case JSON -> AuditJson.of(audits);
                                    case MARKDOWN -> AuditReport.markdown(audits);
                                }));
        if (audits.stream().anyMatch(TableAudit.Unreachable.class::isInstance)) {
            return ExitCode.ENVIRONMENT;
        }
        return audits.stream()
                        .flatMap(audit -> audit.findings().stream())
                        .anyMatch(
                                finding -> failOn.isReachedBy(finding) || (strict && Rules.isMissingEvidence(finding)))
                ? ExitCode.FAILED
                : ExitCode.OK;
    }
}
