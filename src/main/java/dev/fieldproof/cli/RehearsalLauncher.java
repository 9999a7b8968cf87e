package dev.fieldproof.cli;

import com.google.common.base.Suppliers;
import dev.fieldproof.base.Endpoint;
import dev.fieldproof.base.EnvironmentException;
import dev.fieldproof.base.Home;
import dev.fieldproof.base.UsageException;
import dev.fieldproof.catalog.Catalog;
import dev.fieldproof.catalog.TableArgument;
import dev.fieldproof.catalog.TableFinder;
import dev.fieldproof.command.rehearse.Rehearser;
import dev.fieldproof.command.rehearse.plan.CopyOptions;
import dev.fieldproof.command.rehearse.plan.Participants;
import dev.fieldproof.command.rehearse.plan.RehearsalPlan;
import dev.fieldproof.command.rehearse.plan.SourceLake;
import dev.fieldproof.command.rehearse.verdict.Rehearsal;
import dev.fieldproof.engine.Engine;
import dev.fieldproof.engine.OtherEngines;
import dev.fieldproof.engine.SourceSession;
import dev.fieldproof.engine.trino.TrinoEngine;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.model.TableName;
import dev.fieldproof.stack.Stack;
import dev.fieldproof.target.Engines;
import dev.fieldproof.target.Targets;
import dev.fieldproof.workspace.Workspaces;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/** Reads a rehearsal's source, and runs the rehearsal on a local Trino of the source's version. */
record RehearsalLauncher(
        Shell shell, Targets targets, Engines engines, Function<OtherEngines, Participants> participants) {
    Rehearsal rehearse(RehearseArguments input, CopyOptions options) {
        return input.table().orElse(null) instanceof TableArgument.MetadataFile file
                ? fromFile(file, input, options)
                : fromCatalog(input, options);
    }

    private Rehearsal fromFile(TableArgument.MetadataFile file, RehearseArguments input, CopyOptions options) {
        TableAccess source = TableAccess.open(List.of(file), targets, shell.progress());
        if (options.scanTimeout().isPresent()) {
            throw new UsageException("Cannot use --scan-source with a metadata file: there is no engine to ask");
        }
        TableName table = input.parse(Migration.NOWHERE.catalog())
                .firstTable()
                .orElseThrow(() ->
                        new UsageException("Cannot use " + input.title() + ": no statement in it changes a table"));
        Migration migration = input.parse(table.namespace());
        SourceLake lake = SourceLake.inFile(
                table, file.requireIn(source.store()), options.limit(source.store()), migration, shell.progress());
        return rehearse(
                source,
                new RehearsalPlan(
                        file.path(),
                        migration,
                        Optional.empty(),
                        lake,
                        Optional.empty(),
                        options,
                        Optional.empty(),
                        OptionalLong::empty,
                        (_, _) -> Optional.empty(),
                        input.warnings(migration)));
    }

    private Rehearsal fromCatalog(RehearseArguments input, CopyOptions options) {
        TableArgument anyTable = new TableArgument.WholeSchema(Optional.empty(), Migration.NO_SCHEMA);
        try (RehearsalSource origin = RehearsalSource.open(input.table().orElse(anyTable), targets, shell.progress());
                SourceSession session = origin.session()) {
            TableAccess source = origin.tables();
            String catalog = origin.catalog();
            Optional<TableName> table = input.table().map(named -> origin.resolve((TableArgument.Named) named));
            if (table.map(new TableFinder(session.catalog())::find).orElse(null) instanceof Catalog.NotLoaded failure) {
                throw new EnvironmentException("Cannot locate " + table.orElseThrow() + ": " + failure.reason());
            }
            Migration migration =
                    table.map(named -> input.parse(named.namespace())).orElseGet(() -> input.parse(catalog));
            SourceLake lake = SourceLake.inCatalog(
                    session,
                    table.map(TableName::catalog).orElse(catalog),
                    options.limit(source.store()),
                    migration,
                    options,
                    shell.progress());
            return rehearse(
                    source,
                    new RehearsalPlan(
                            table.map(TableName::toString).orElse(input.title()),
                            migration,
                            input.dbt(),
                            lake,
                            source.engine().map(Engine::server),
                            options,
                            options.scanTimeout().map(session::scan),
                            Suppliers.memoize(() -> session.partitionLimit(catalog)),
                            origin::refusal,
                            input.warnings(migration)));
        }
    }

    private Rehearsal rehearse(TableAccess source, RehearsalPlan plan) {
        Optional<Engine> localSource =
                source.engine().filter(trino -> trino.endpoint().kind() == Endpoint.Kind.LOCAL);
        if (localSource.isPresent()) {
            return rehearse(localSource.get(), plan);
        }
        try (Stack local =
                targets.openLocalLike(plan.sourceServer().map(Engine.ServerInfo::release), shell.progress())) {
            return rehearse(TrinoEngine.connect(local.endpoint()), plan);
        }
    }

    private Rehearsal rehearse(Engine local, RehearsalPlan plan) {
        try (Workspaces workspaces = new Workspaces(local, Home.of(shell.environment()), shell::warn)) {
            OtherEngines others = engines.on(Optional.of(local), workspaces.store());
            return Rehearser.rehearse(plan, workspaces, participants.apply(others), shell.progress());
        }
    }
}
