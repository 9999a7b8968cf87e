package dev.fieldproof.cli;

import com.google.common.collect.Lists;
import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.Home;
import dev.fieldproof.base.UsageException;
import dev.fieldproof.catalog.TableArgument;
import dev.fieldproof.command.rehearse.Gate;
import dev.fieldproof.command.rehearse.Rehearsal;
import dev.fieldproof.command.rehearse.RehearsalJson;
import dev.fieldproof.command.rehearse.RehearsalReport;
import dev.fieldproof.command.rehearse.Rehearser;
import dev.fieldproof.command.rehearse.SourceTable;
import dev.fieldproof.engine.Engine;
import dev.fieldproof.engine.trino.TrinoDialect;
import dev.fieldproof.engine.trino.TrinoEngine;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.migration.SqlFile;
import dev.fieldproof.source.Source;
import dev.fieldproof.stack.Stack;
import dev.fieldproof.workspace.Workspaces;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Try a migration on a local copy of a table, and say which consumers it hurts. The source is only"
                + " read.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "",
            "Examples:",
            "  fieldproof rehearse sales.orders migration.sql --target staging",
            "  fieldproof rehearse sales.orders migration.sql --target staging \\",
            "      --query dashboards.sql --accept by_name:amount --format markdown"
        })
final class RehearseCommand implements Callable<Integer> {
    private final Shell shell;

    @Parameters(
            index = "0",
            paramLabel = "TABLE",
            description = "schema.table, catalog.schema.table, or a metadata file in S3 or on the disk.")
    private String table = "";

    @Parameters(index = "1", paramLabel = "FILE.sql", description = "The migration.")
    private Path migration = Path.of("");

    @Option(names = "--query", paramLabel = "FILE", description = "Statements to try before and after.")
    private List<Path> queries = new ArrayList<>();

    @Option(names = "--no-data", description = "Copy no row from the source; generate rows instead.")
    private boolean noData;

    @Option(
            names = "--consumers",
            paramLabel = "CONSUMER",
            split = ",",
            defaultValue = "by_id,sql,by_name",
            description = "Those that decide the exit code (default: by_id,sql,by_name); there is also by_position.")
    private List<String> consumers = new ArrayList<>();

    @Option(
            names = "--accept",
            paramLabel = "CONSUMER:COLUMN",
            description = "Wave through the harm to this consumer from this column.")
    private List<String> accepted = new ArrayList<>();

    @Option(names = "--strict", description = "Exit with 1 if evidence is missing for one of those consumers.")
    private boolean strict;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (default), json or markdown.")
    private Format format = Format.TEXT;

    @Mixin
    private TargetOptions target;

    RehearseCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        Gate gate = new Gate(consumers, accepted, strict);
        Migration plan = new Migration(
                read(migration),
                Lists.transform(queries, RehearseCommand::read),
                noData ? Migration.Data.NONE : Migration.Data.SMALLEST_FILES);
        TableArgument argument = TableArgument.parse(table);
        TableSource source = TableSource.open(List.of(argument), target.targets(shell));
        Rehearsal rehearsal = rehearse(source, original(argument, source, plan), plan);
        shell.out()
                .print(shell.secrets()
                        .hide(
                                switch (format) {
                                    case TEXT -> new RehearsalReport(rehearsal, gate).text();
                                    case JSON -> RehearsalJson.of(rehearsal, gate);
                                    case MARKDOWN -> new RehearsalReport(rehearsal, gate).markdown();
                                }));
        return gate.passes(rehearsal) ? ExitCode.OK : ExitCode.FAILED;
    }

    private static SqlFile read(Path file) {
        return new SqlFile(Source.read(file), new TrinoDialect());
    }

    private SourceTable original(TableArgument argument, TableSource source, Migration plan) {
        return switch (argument) {
            case TableArgument.MetadataFile file ->
                SourceTable.inFile(file.requireIn(source.store()), source.store(), plan, shell.progress());
            case TableArgument.Named named -> {
                Engine engine = source.engine().orElseThrow();
                yield SourceTable.inCatalog(engine, engine.resolve(named), source.store(), plan, shell.progress());
            }
            case TableArgument.WholeSchema _ ->
                throw new UsageException("Cannot rehearse on " + table + ": name one table");
        };
    }

    private Rehearsal rehearse(TableSource source, SourceTable original, Migration plan) {
        Optional<Engine> localSource =
                source.engine().filter(engine -> engine.endpoint().kind() == Endpoint.Kind.LOCAL);
        if (localSource.isPresent()) {
            return rehearse(localSource.get(), original, plan);
        }
        try (Stack local = target.targets(shell)
                .openLocalLike(original.trino().map(Engine.ServerInfo::release), shell.progress())) {
            return rehearse(TrinoEngine.connect(local.endpoint()), original, plan);
        }
    }

    private Rehearsal rehearse(Engine local, SourceTable original, Migration plan) {
        try (Workspaces workspaces = new Workspaces(local, Home.of(shell.environment()), shell::warn)) {
            return Rehearser.rehearse(original, plan, workspaces, shell.progress());
        }
    }
}
