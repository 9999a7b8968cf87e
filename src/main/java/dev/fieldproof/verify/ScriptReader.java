package dev.fieldproof.verify;

import dev.fieldproof.base.Words;
import dev.fieldproof.scenario.Expectation;
import dev.fieldproof.table.Column;
import dev.fieldproof.table.FieldPath;
import dev.fieldproof.table.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Picks columns from a file as a script would, knowing nothing of the table. A column that the file lacks is NULL. */
record ScriptReader(Expectation.By by, List<String> wanted) {
    static final int MAX_ROWS = 100_000;

    Stream<List<Value>> read(List<Column> footer, List<List<Value>> rows) {
        List<Optional<Route>> routes =
                wanted.stream().map(column -> route(footer, column)).toList();
        return rows.stream()
                .map(row -> routes.stream()
                        .map(route -> route.map(found -> found.follow(row)).orElse(Value.NULL))
                        .toList());
    }

    List<String> headings(List<Column> footer) {
        return wanted.stream()
                .map(column -> (by == Expectation.By.NAME ? "" : Words.key(by) + " ")
                        + column
                        + route(footer, column)
                                .map(route -> " (" + route.column().type() + ")")
                                .orElse(""))
                .toList();
    }

    private Optional<Route> route(List<Column> footer, String column) {
        return switch (by) {
            case ID -> Route.toId(footer, Integer.parseInt(column));
            case NAME ->
                Route.find(footer, (path, _) -> path.names().equals(List.of(column)))
                        .or(() -> Route.find(
                                footer, (path, _) -> FieldPath.parse(column).equals(Optional.of(path))));
            case POSITION ->
                Optional.of(Integer.parseInt(column) - 1)
                        .filter(i -> i < footer.size())
                        .map(i -> new Route(List.of(i), footer.get(i)));
        };
    }
}
