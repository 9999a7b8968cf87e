package dev.fieldproof.cli;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.fieldproof.base.UsageException;
import dev.fieldproof.base.Words;
import dev.fieldproof.catalog.TableArgument;
import dev.fieldproof.dbt.DbtRun;
import dev.fieldproof.engine.EngineLookup;
import dev.fieldproof.engine.Syntax;
import dev.fieldproof.engine.trino.TrinoDialect;
import dev.fieldproof.migration.Deployment;
import dev.fieldproof.migration.Directives;
import dev.fieldproof.migration.Migration;
import dev.fieldproof.migration.MigrationPaths;
import dev.fieldproof.migration.Since;
import dev.fieldproof.migration.SqlFile;
import dev.fieldproof.model.EngineName;
import dev.fieldproof.model.FieldPath;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.text.InvalidInputException;
import dev.fieldproof.text.TextFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The flags that say what {@code rehearse} is to rehearse. */
final class MigrationOptions {
    @Parameters(
            arity = "0..*",
            paramLabel = "PATH",
            description =
                    "Files of SQL, and folders of them. Or TABLE FILE.sql, where TABLE is schema.table, catalog.schema.table, or the path of a metadata file.")
    private List<String> arguments = new ArrayList<>();

    @Option(names = "--schema", paramLabel = "NAME", description = "The schema of unqualified table names.")
    private Optional<String> schema = Optional.empty();

    @Option(
            names = "--since",
            paramLabel = "GIT_REF",
            description = "Rehearse only the files and changesets that were added since this commit.")
    private Optional<String> since = Optional.empty();

    @Option(
            names = "--undo",
            description =
                    "After the migration, run its undo files or sections, and check that they restore the tables.")
    private boolean undo;

    @Option(
            names = "--dbt",
            paramLabel = "TARGET_DIR",
            description = "In place of files, rehearse the modified models of the dbt manifest in this folder.")
    private Optional<Path> dbt = Optional.empty();

    @Option(
            names = "--dbt-state",
            paramLabel = "STATE_DIR",
            description = "The folder of the manifest that is deployed.")
    private Optional<Path> dbtState = Optional.empty();

    @Option(names = "--var", paramLabel = "K=V", description = "Fill $${K} with V.")
    private Map<String, String> variables = new LinkedHashMap<>();

    @Option(
            names = "--query",
            paramLabel = "PATH",
            description = "Queries and jobs to try before and after: a file or a folder.")
    private List<Path> queries = new ArrayList<>();

    /** For the flags that were not given. */
    void defaultTo(Optional<String> defaultSchema, List<Path> defaultQueries) {
        schema = schema.or(() -> defaultSchema);
        if (queries.isEmpty()) {
            queries.addAll(defaultQueries);
        }
    }

    /** Those that these flags bring in. */
    List<TableConsumer> consumers() {
        return undo ? List.of(TableConsumer.UNDO) : List.of();
    }

    /** For when there is nothing to rehearse. */
    String whyNothing() {
        return dbt.isPresent()
                ? "No model was modified."
                : since.map(ref -> "No migration was added since " + ref + ".").orElse("Every changeset is ignored.");
    }

    RehearseArguments read(EngineName engine, EngineLookup engines, Map<String, String> environment) {
        requireOneSubject(engine);
        Syntax syntax = engines.syntax(engine);
        Optional<TableArgument> table = arguments.size() == 2 && isTable(arguments.getFirst())
                ? Optional.of(TableArgument.parse(arguments.getFirst()))
                : Optional.empty();
        if (table.orElse(null) instanceof TableArgument.WholeSchema) {
            throw new UsageException(
                    "Cannot rehearse on " + arguments.getFirst() + ": name one table, or none and give --schema");
        }
        List<String> names = arguments.subList(table.isPresent() ? 1 : 0, arguments.size());
        List<Path> paths = Lists.transform(names, Path::of);
        Function<TextFile, SqlFile> reader = file -> new SqlFile(file, syntax, variables);
        Deployment deployment = Deployment.of(paths, since.map(ref -> new Since(ref, environment)), reader);
        Optional<DbtRun> run =
                dbt.flatMap(target -> dbtState.map(state -> DbtRun.read(target, state, new TrinoDialect())));
        List<String> warnings = new ArrayList<>(run.map(DbtRun::warnings).orElse(deployment.warnings()));
        return new RehearseArguments(
                dbt.map(target -> "the dbt models in " + target).orElse(String.join(" ", names)),
                table,
                undo ? deployment.withUndoFiles(paths, reader) : deployment,
                undo ? Migration.Direction.FORWARD_AND_BACK : Migration.Direction.FORWARD,
                undo ? 0 : deployment.countUndoes(paths),
                run,
                MigrationPaths.expandEach(queries, warnings::add).stream()
                        .map(TextFile::read)
                        .map(file -> new SqlFile(file, engines.syntax(engineOf(file, engines)), variables))
                        .toList(),
                schema.map(text -> parts(text, syntax)).orElse(List.of()),
                warnings);
    }

    private void requireOneSubject(EngineName engine) {
        if (dbt.isPresent() != dbtState.isPresent()) {
            throw new UsageException(
                    "Cannot use only one of --dbt and --dbt-state: give the folder of the new manifest, and that of the deployed one");
        }
        if (dbt.isEmpty() && arguments.isEmpty()) {
            throw new UsageException(
                    "Cannot rehearse nothing: give a file or a folder of migrations, or --dbt and --dbt-state");
        }
        if (dbt.isPresent() && (!arguments.isEmpty() || since.isPresent() || undo || !engine.isTrino())) {
            throw new UsageException(
                    "Cannot use --dbt with a PATH, --since, --undo or --engine: they are for files of SQL");
        }
    }

    private static List<String> parts(String schema, Syntax syntax) {
        return FieldPath.parse(schema)
                .filter(path -> path.names().size() <= 2)
                .map(path -> path.names().stream().map(syntax::fold).toList())
                .orElseThrow(() -> new UsageException(
                        "Cannot use --schema " + Words.quoted(schema) + ": write schema or catalog.schema"));
    }

    private static EngineName engineOf(TextFile queries, EngineLookup engines) {
        return Directives.engineOf(queries)
                .map(named -> engines.providers()
                        .sqlEngine(named.value())
                        .orElseThrow(() -> new InvalidInputException(
                                named.at(),
                                "there is no engine " + Words.quoted(named.value()),
                                Words.suggestion(
                                        named.value(),
                                        Lists.transform(engines.providers().sqlEngines(), EngineName::key)))))
                .orElse(EngineName.TRINO);
    }

    /** A table may be called {@code sql}, but few are. */
    private static boolean isTable(String argument) {
        return !Ascii.toLowerCase(argument).endsWith(".sql") && !Files.isDirectory(Path.of(argument));
    }
}
