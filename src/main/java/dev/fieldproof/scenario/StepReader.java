package dev.fieldproof.scenario;

import dev.fieldproof.base.Durations;
import dev.fieldproof.base.Words;
import dev.fieldproof.yaml.Fields;
import dev.fieldproof.yaml.Located;
import dev.fieldproof.yaml.Node;
import dev.fieldproof.yaml.Problem;
import dev.fieldproof.yaml.Problems;
import dev.fieldproof.yaml.Shapes;
import dev.fieldproof.yaml.Source;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Reads a list of steps, with those of included files put in their places. */
final class StepReader {
    static final int MAX_STEPS = 10_000;

    private final Problems problems;
    private final SourceFiles files;
    private final List<Step> steps = new ArrayList<>();
    private final Deque<Path> including = new ArrayDeque<>();
    private int visited;

    StepReader(Problems problems, SourceFiles files) {
        this.problems = problems;
        this.files = files;
    }

    List<Step> read(Fields document, Scope scope, CrossCheckMode crossCheck) {
        including.push(SourceFiles.identity(document.at().source().path()));
        CrossCheckMode mode =
                setting(document, "cross_check", scope, StepReader::crossCheck).orElse(crossCheck);
        for (Node node : document.require("steps", (list, key) -> Shapes.items(ExpectReader.notEmpty(list, key), key))
                .orElse(List.of())) {
            if (++visited > MAX_STEPS) {
                throw Problem.of(node.at(), "the scenario passes the limit of " + Words.count(MAX_STEPS, "step"))
                        .toException();
            }
            Fields step = new Fields(node, "a step", Keys.STEP, problems);
            step.requireAny(
                    List.of("sql", "sql_file", "write_parquet", "include", "expect", "save", "section", "note"));
            step.keys().stream()
                    .filter(Keys.ACTIONS::contains)
                    .findFirst()
                    .ifPresent(first -> step.forbidTogether(
                            first, Keys.ACTIONS, "a step has one action; start another step with \"- \""));
            if (step.has("include")) {
                include(step, scope, mode);
            } else {
                if (step.has("vars")) {
                    problems.add(
                            step.keyAt("vars"),
                            "only an include has vars of its own",
                            "move them to the top of the file");
                }
                steps.add(step(step, scope, mode));
            }
        }
        including.pop();
        return steps;
    }

    private Step step(Fields step, Scope scope, CrossCheckMode crossCheck) {
        BiFunction<Node, String, Template> text = (node, key) -> new Template(Shapes.scalar(node, key), scope);
        return new Step(
                step.at(),
                setting(step, "id", scope, Scope::name),
                step.get("name", text),
                action(step, scope),
                step.get("table", text),
                setting(step, "timeout", scope, StepReader::timeout),
                setting(step, "cross_check", scope, StepReader::crossCheck).orElse(crossCheck),
                step.node("expect").map(node -> new Template(node, scope)),
                step.get("save", (node, key) -> saves(node, key, scope)).orElse(Map.of()),
                step.get("section", text),
                step.get("note", text),
                setting(step, "known_issue", scope, this::knownIssue).flatMap(issue -> issue));
    }

    private Action action(Fields step, Scope scope) {
        Optional<Action> action = step.<Action>get(
                        "sql", (node, key) -> new Action.RunSql(new Template(Shapes.scalar(node, key), scope)))
                .or(() -> setting(
                        step,
                        "sql_file",
                        scope,
                        (node, key) -> new Action.RunSql(new Template(files.sql(node, key), scope))))
                .or(() -> step.node("write_parquet")
                        .flatMap(node -> new Fields(node, "write_parquet", Keys.WRITE_PARQUET, problems)
                                .require("sql", Shapes::scalar))
                        .map(sql -> new Action.WriteParquet(new Template(sql, scope))));
        if (Keys.ACTIONS.stream().filter(key -> !key.equals("include")).noneMatch(step::has)) {
            refuseChecksOfAction(step);
        }
        return action.orElseGet(Action.None::new);
    }

    private void refuseChecksOfAction(Fields step) {
        if (!(step.node("expect").orElse(null) instanceof Node.Mapping expect)) {
            return;
        }
        for (Node.Entry entry : expect.entries()) {
            String key = entry.key().text();
            boolean againstBefore = key.equals("files")
                    && !(entry.value() instanceof Node.Mapping how
                            && how.entry("same_as").isPresent());
            if (againstBefore || key.equals("verdicts")) {
                problems.add(
                        entry.key().at(),
                        "this step has no action, so this check of " + key + " cannot fail",
                        "move it to the step that makes the change"
                                + (againstBefore ? ", or use files: {same_as: STEP}" : ""));
            } else if (Keys.ON_RESULT.contains(key) || key.equals("error")) {
                problems.add(
                        entry.key().at(), key + " needs a result, and this step runs no SQL", "add sql to the step");
            }
        }
    }

    /** A heading or a note comes before the included steps; what the step checks or saves comes after them. */
    private void include(Fields step, Scope scope, CrossCheckMode crossCheck) {
        Step own = step(step, scope, crossCheck);
        Stream.of("timeout", "known_issue")
                .filter(step::has)
                .forEach(key -> problems.add(
                        step.keyAt(key), "an include cannot have " + key, "put it on a step of the included file"));
        if (own.section().isPresent() || own.note().isPresent()) {
            steps.add(new Step(
                    own.at(),
                    Optional.empty(),
                    own.name(),
                    own.action(),
                    Optional.empty(),
                    Optional.empty(),
                    own.crossCheck(),
                    Optional.empty(),
                    Map.of(),
                    own.section(),
                    own.note(),
                    Optional.empty()));
        }
        setting(step, "include", scope, (node, key) -> {
                    Source source = files.source(node, key);
                    if (including.contains(SourceFiles.identity(source.path()))) {
                        throw Problem.of(
                                        node.at(),
                                        "this include makes a cycle: " + source.path() + " is already being included")
                                .toException();
                    }
                    return files.onlyDocument(source, node.at());
                })
                .flatMap(document -> document)
                .ifPresent(document -> {
                    Fields included = new Fields(
                            document,
                            "an included file",
                            List.of("name", "description", "tags", "vars", "data", "cross_check", "steps"),
                            problems);
                    Scope inner =
                            scope.withVars(vars(included), Optional.empty()).withVars(vars(step), Optional.of(scope));
                    read(included, inner.withData(files.data(included, inner)), own.crossCheck());
                });
        if (own.id().isPresent() || own.expect().isPresent() || !own.saves().isEmpty()) {
            steps.add(new Step(
                    own.at(),
                    own.id(),
                    own.name(),
                    own.action(),
                    own.table(),
                    Optional.empty(),
                    own.crossCheck(),
                    own.expect(),
                    own.saves(),
                    Optional.empty(),
                    Optional.empty(),
                    Optional.empty()));
        }
    }

    static Map<String, Node> vars(Fields fields) {
        return fields.get("vars", (node, key) -> {
                    Map<String, Node> vars = new LinkedHashMap<>();
                    Shapes.entries(node, key)
                            .forEach(entry -> vars.put(Scope.name(entry.key(), "a variable's name"), entry.value()));
                    return vars;
                })
                .orElse(Map.of());
    }

    /** Reads a key that may use variables, but no facts. */
    static <T> Optional<T> setting(Fields fields, String key, Scope scope, BiFunction<Node, String, T> reader) {
        return fields.get(
                key, (node, name) -> reader.apply(new Template(node, scope).resolve(Placeholders.NO_STEPS), name));
    }

    private Map<Located<String>, Template> saves(Node node, String key, Scope scope) {
        Map<Located<String>, Template> saves = new LinkedHashMap<>();
        for (Node.Entry entry : Shapes.entries(node, key)) {
            problems.attempt(() -> SavedFiles.name(
                            new Template(entry.key(), scope).text(Placeholders.NO_STEPS),
                            entry.key().at()))
                    .ifPresent(name -> saves.put(name, new Template(entry.value(), scope)));
        }
        return saves;
    }

    private Optional<KnownIssue> knownIssue(Node node, String key) {
        Fields issue = new Fields(node, key, Keys.KNOWN_ISSUE, problems);
        Optional<Versions> trino = issue.require("trino", Versions::read);
        Optional<String> matches = issue.require("matches", (text, name) -> {
            if (Shapes.text(text, name).isBlank()) {
                throw Shapes.wrong(text, name, "a part of the failure's message");
            }
            return Shapes.text(text, name);
        });
        Optional<String> link = issue.get("link", Shapes::text);
        return trino.flatMap(versions -> matches.map(text -> new KnownIssue(node.at(), versions, text, link)));
    }

    private static Duration timeout(Node node, String key) {
        String text = Shapes.text(node, key);
        return Durations.parse(text)
                .or(() -> Durations.parse(text + "s"))
                .filter(Duration::isPositive)
                .orElseThrow(() -> Shapes.wrong(node, key, "a time such as 500ms, 30s or 5m"));
    }

    private static CrossCheckMode crossCheck(Node node, String key) {
        return Shapes.choice(node, "value of " + key, CrossCheckMode.class);
    }
}
