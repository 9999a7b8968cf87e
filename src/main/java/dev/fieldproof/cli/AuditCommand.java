package dev.fieldproof.cli;

import com.google.common.collect.Maps;
import dev.fieldproof.base.Build;
import dev.fieldproof.base.UsageException;
import dev.fieldproof.base.Words;
import dev.fieldproof.catalog.TableArgument;
import dev.fieldproof.check.rule.Finding;
import dev.fieldproof.check.rule.Rules;
import dev.fieldproof.command.audit.Audit;
import dev.fieldproof.command.audit.AuditJson;
import dev.fieldproof.command.audit.AuditPage;
import dev.fieldproof.command.audit.AuditReaders;
import dev.fieldproof.command.audit.AuditReport;
import dev.fieldproof.command.audit.AuditResult;
import dev.fieldproof.command.audit.Auditor;
import dev.fieldproof.command.audit.Baseline;
import dev.fieldproof.command.audit.TableAudit;
import dev.fieldproof.engine.trino.TrinoRemedies;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.Metadata;
import dev.fieldproof.model.ReaderVersion;
import dev.fieldproof.storage.AuditCache;
import dev.fieldproof.storage.RequestLimit;
import dev.fieldproof.target.Engines;
import dev.fieldproof.target.Targets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = "Compare existing tables' files with their metadata. It only reads.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "",
            "Examples:",
            "  fieldproof audit sales.orders --target staging",
            "  fieldproof audit '*.*' --target staging --baseline audit-baseline.json \\",
            "      --cache .audit-cache --quiet",
            "  fieldproof audit crm.people --target staging --erased email",
            "  fieldproof audit s3://lake/orders/metadata/v7.metadata.json --format json"
        })
final class AuditCommand implements Callable<Integer> {
    private final Shell shell;

    @Parameters(
            paramLabel = "TABLE",
            arity = "1..*",
            description =
                    "schema.table, catalog.schema.table, schema.*, *.*, or the path of a metadata file or of a table's folder.")
    private List<String> tables = new ArrayList<>();

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (default), json, markdown or html.")
    private AuditFormat format = AuditFormat.TEXT;

    @Option(names = "--quiet", description = "Print findings only.")
    private boolean quiet;

    @Option(names = "--all-paths", description = "Give every file of a finding, and not only the first few.")
    private boolean allPaths;

    @Option(
            names = "--fail-on",
            paramLabel = "SEVERITY",
            description =
                    "Exit with 1 for a finding of this severity or higher: error (default), warning, info or never.")
    private Threshold failOn = Threshold.ERROR;

    @Option(
            names = "--strict",
            description =
                    "Exit with 1 for a not-inspected finding, or for a listed table that cannot be found, whatever --fail-on says.")
    private boolean strict;

    @Option(names = "--ignore", paramLabel = "RULE", split = ",", description = "Do not report this rule's findings.")
    private Set<String> ignored = new HashSet<>();

    @Option(names = "--sample", paramLabel = "N", description = "Open only this many data files.")
    private @Nullable Integer sample;

    @Option(
            names = "--ref",
            paramLabel = "BRANCH",
            description = "The branch or tag whose files are audited (default: main).")
    private String ref = Metadata.MAIN;

    @Option(names = "--deep", description = "Decode every page of every live file.")
    private boolean deep;

    @Option(names = "--history", description = "Look for the files of older snapshots, tags and branches too.")
    private boolean history;

    @Option(
            names = "--erased",
            paramLabel = "COLUMN",
            description = "Look everywhere for this dropped column's values. May be repeated.")
    private List<String> erased = new ArrayList<>();

    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description =
                    "Fail only for findings that are not in this baseline, or that affect more files or rows than it records.")
    private @Nullable Path baseline;

    @Option(names = "--write-baseline", paramLabel = "FILE", description = "Record today's findings as accepted.")
    private @Nullable Path newBaseline;

    @Option(
            names = "--cache",
            paramLabel = "DIR",
            description = "Remember sound files in this folder, so that the next audit reads only what is new.")
    private @Nullable Path cacheFolder;

    @Option(
            names = {"-j", "--jobs"},
            paramLabel = "N",
            description = "The most requests to the store at once (default: " + RequestLimit.DEFAULT + ").")
    private int jobs = RequestLimit.DEFAULT;

    @Spec
    private CommandSpec spec;

    @Mixin
    private ReaderOptions readers;

    @Mixin
    private PrivacyOptions privacy;

    @Mixin
    private TargetOptions target;

    enum AuditFormat {
        TEXT,
        JSON,
        MARKDOWN,
        HTML
    }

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
        if (!readers.names().isEmpty() && !ref.equals(Metadata.MAIN)) {
            throw new UsageException("Cannot use --readers with --ref: they are tried on the main branch");
        }
        try (Engines engines = readers.engines(shell)) {
            return audit(engines);
        }
    }

    private int audit(Engines engines) {
        Instant started = Instant.now();
        Auditor.Options options = options();
        RequestLimit limit = limit();
        Optional<Baseline> accepted = Optional.ofNullable(baseline).map(Baseline::read);
        Baseline earlier = accepted.orElseGet(Baseline::empty)
                .or(newBaseline == null ? Baseline.empty() : Baseline.readIfPresent(newBaseline));
        List<TableArgument> arguments =
                tables.stream().map(TableArgument::parse).toList();
        Targets targets = target.targets(shell);
        Optional<AuditCache> cache = cache();
        List<TableAudit> audits;
        List<ReaderVersion> versions;
        engines.start(readers.names());
        try (AuditedLake source = AuditedLake.open(arguments, targets, shell.progress())) {
            versions = readers.names().stream()
                    .map(engines.on(source.engine(), source.store())::version)
                    .toList();
            Optional<AuditReaders> tried = Optional.of(readers.names())
                    .filter(names -> !names.isEmpty())
                    .map(names -> new AuditReaders(names, source.engine(), engines::on));
            Auditor auditor = new Auditor(source.store().with(limit), options, tried, cache, shell.progress());
            audits = new Audit(auditor).of(arguments, source.lake(), earlier.tables());
        }
        cache.ifPresent(used -> used.report().forEach(shell.progress()::say));
        AuditResult result = new AuditResult(audits, versions, accepted, TrinoRemedies::script);
        shell.out().print(shell.secrets().hideIn(() -> render(result, () -> describeRun(started, arguments, targets))));
        if (newBaseline != null) {
            earlier.updatedBy(audits).write(newBaseline);
        }
        return exitCode(result);
    }

    private Auditor.Options options() {
        Set<Auditor.Extra> extras = Maps.filterValues(
                        Map.of(
                                Auditor.Extra.DEEP,
                                deep,
                                Auditor.Extra.HISTORY,
                                history,
                                Auditor.Extra.ALL_PATHS,
                                allPaths),
                        asked -> asked)
                .keySet();
        List<FieldPath> columns = erased.stream()
                .map(column -> FieldPath.parse(column)
                        .orElseThrow(() -> new UsageException("Cannot use --erased " + Words.quoted(column)
                                + ": give a column's name, or a path such as address.zip")))
                .distinct()
                .toList();
        return new Auditor.Options(
                ref,
                sample == null ? OptionalInt.empty() : OptionalInt.of(sample),
                ignored,
                extras,
                columns,
                privacy.disclosure());
    }

    private AuditPage.Run describeRun(Instant started, List<TableArgument> arguments, Targets targets) {
        List<String> given =
                new ArrayList<>(tables.size() > 3 ? List.of("(" + Words.count(tables.size(), "table") + ")") : tables);
        for (OptionSpec option : spec.commandLine().getParseResult().matchedOptionsSet()) {
            if (!target.declares(option)) {
                given.add(
                        option.arity().max() == 0
                                ? option.longestName()
                                : option.longestName() + " " + String.join(",", option.stringValues()));
            }
        }
        boolean onlyPaths = arguments.stream().allMatch(TableArgument.MetadataFile.class::isInstance);
        return new AuditPage.Run(
                started, onlyPaths ? "tables given by their paths" : targets.describe(), Build.version(), given);
    }

    private Optional<AuditCache> cache() {
        if (cacheFolder != null && sample != null) {
            shell.progress().say("The cache is not used with --sample, which reads less than the cache would list");
            return Optional.empty();
        }
        return Optional.ofNullable(cacheFolder)
                .map(folder -> new AuditCache(folder, Build.version(), InstantSource.system()));
    }

    private RequestLimit limit() {
        if (jobs < 1 || jobs > RequestLimit.MAX) {
            throw new UsageException(
                    "Cannot use -j " + jobs + ": give a number of requests from 1 to " + RequestLimit.MAX);
        }
        return new RequestLimit(jobs);
    }

    private String render(AuditResult result, Supplier<AuditPage.Run> run) {
        AuditReport report = new AuditReport(result, quiet ? AuditReport.Detail.FINDINGS : AuditReport.Detail.ALL);
        return switch (format) {
            case TEXT -> report.text();
            case JSON -> AuditJson.of(result);
            case MARKDOWN -> report.markdown();
            case HTML -> AuditPage.of(result, run.get());
        };
    }

    private int exitCode(AuditResult result) {
        if (result.all().stream().anyMatch(TableAudit.Unreachable.class::isInstance)) {
            return ExitCode.ENVIRONMENT;
        }
        // Findings that have just been recorded are accepted, unless an earlier baseline is there to judge them.
        if (newBaseline != null && baseline == null) {
            return ExitCode.OK;
        }
        boolean hidden = TableAudit.all(result.all(), TableAudit.PassedOver.class).stream()
                .anyMatch(table -> table.why() == TableAudit.Why.NOT_FOUND);
        boolean found = result.all().stream()
                .flatMap(audit -> result.fresh(audit).stream())
                .anyMatch(finding -> failOn.isReachedBy(finding) || (strict && Rules.isMissingEvidence(finding)));
        return found || (strict && hidden) ? ExitCode.FAILED : ExitCode.OK;
    }
}
