package dev.fieldproof.command.rehearse.truth;

import dev.fieldproof.testing.ScratchSchema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A small table with its views and queries. The first column of each identifies its rows, apart from exact duplicates,
 * and no migration changes it in a table. The rows 1 to 12 are written first. The rows 13 and 14 are in smaller files,
 * which are the sample, so the awkward values of row 7 are outside it.
 *
 * @param views the query of each, by its name, after those that it reads
 * @param tagged whether the tag {@code first} names the snapshot with the rows 1 to 12
 * @param job a statement that adds {@link #JOB_ROW}
 */
record SeededTable(
        String name,
        List<String> statements,
        Map<String, String> views,
        List<String> queries,
        boolean tagged,
        Optional<String> job) {
    static final List<String> COLUMNS =
            List.of("id", "day", "region", "qty", "weight", "amount", "code", "address", "tags", "scores");

    static final String JOB_ROW = """
SELECT BIGINT '99' AS id, DATE '2026-03-09' AS day, 'east' AS region, 3 AS qty, 250 AS weight, 4.50 AS amount, '199' AS code, \
CAST(ROW('city', 4099, 2) AS row(city varchar, zip integer, floor integer)) AS address, ARRAY['9'] AS tags, \
MAP(ARRAY['a'], ARRAY[1]) AS scores""";

    /** A view that may be missing, as its name and its query. */
    private static final List<Map<String, String>> FURTHER_VIEWS = List.of(
            Map.of(),
            Map.of("$t_all", "SELECT * FROM $t"),
            Map.of("$t_ratios", "SELECT id, 1000 / weight AS ratio FROM $t"),
            Map.of("$t_ratios", "SELECT day, max(1000 / weight) AS ratio FROM $t GROUP BY day"),
            Map.of("$t_cities", "SELECT id, address.city AS city FROM $t"),
            Map.of("$t_zips", "SELECT id, address[2] AS zip FROM $t"),
            Map.of(
                    "$t_served",
                    "SELECT region FROM regions r WHERE EXISTS (SELECT 1 FROM $t o WHERE o.region = r.region AND manager = 'Bo')"),
            Map.of("$t_managers", "SELECT id, manager FROM $t JOIN regions USING (region)"));

    private static final List<String> QUERIES = List.of(
            "SELECT 'all' AS scope, count(*) AS n, sum(amount) AS revenue FROM $t",
            "SELECT id, address.zip AS zip FROM $t WHERE day >= DATE '2026-03-01'",
            "SELECT id, length(code) AS digits FROM $t",
            "SELECT id, 5000 / weight AS share FROM $t",
            "SELECT region, total FROM $t_totals");

    static SeededTable generate(String name, Dice dice) {
        List<String> statements = new ArrayList<>();
        statements.add(dice.choose("""
            CREATE TABLE $t (id bigint, day date, region varchar, qty integer, weight integer, \
            amount decimal(9,2){| NOT NULL}, code varchar, address row(city varchar, zip integer, floor integer), \
            tags array(varchar), scores map(varchar, integer)) \
            WITH (format = '{PARQUET|PARQUET|ORC}', format_version = {2|2|3}, \
            partitioning = ARRAY[{||'day'|'region'|'month(day)'|'bucket(id, 2)'}])"""));
        statements.add(insert(dice.chance(35) ? "sequence(1, 12) || 3" : "sequence(1, 12)", dice));
        statements.add(insert("sequence(13, 14)", dice));
        if (dice.chance(40)) {
            statements.add("DELETE FROM $t WHERE id = 10");
        }
        Map<String, String> views = new LinkedHashMap<>();
        views.put(name + "_rows", "SELECT id, region, qty FROM " + name);
        views.put(name + "_totals", "SELECT region, sum(qty) AS total FROM " + name + "_rows GROUP BY region");
        dice.pick(FURTHER_VIEWS)
                .forEach((view, query) -> views.put(view.replace("$t", name), query.replace("$t", name)));
        boolean tagged = dice.chance(35);
        String query = tagged && dice.chance(40)
                ? "SELECT id, qty, code FROM $t FOR VERSION AS OF 'first'"
                : dice.pick(QUERIES);
        String job =
                "INSERT INTO " + name + (dice.chance(50) ? " " : " (" + String.join(", ", COLUMNS) + ") ") + JOB_ROW;
        return new SeededTable(
                name,
                statements.stream().map(sql -> sql.replace("$t", name)).toList(),
                views,
                List.of(query.replace("$t", name)),
                tagged,
                dice.chance(25) ? Optional.of(job) : Optional.empty());
    }

    private static String insert(String ids, Dice dice) {
        return dice.choose("""
            INSERT INTO $t SELECT n, IF(n <= 6, DATE '2026-02-27', DATE '2026-03-02'), \
            IF(n IN (2, 4, 6, 8, 10), 'west', 'east'), \
            CASE n WHEN {5|8} THEN NULL WHEN 7 THEN {70|0|2000000000} ELSE n * 10 END, \
            CASE n WHEN 8 THEN NULL ELSE n + 200 END, \
            CAST(IF(n = 7, {21.00|19.99}, n * 3) AS decimal(9,2)), \
            CASE n WHEN 9 THEN NULL WHEN 7 THEN '{107|n/a|n/a|007}' ELSE CAST(n + 100 AS varchar) END, \
            IF(n <> 2, CAST(ROW(IF(n <> 4, format('city %s', n)), IF(n <> {0|6}, n + 4000), IF(n <> 6, n % 3)) \
            AS row(city varchar, zip integer, floor integer))), \
            CASE n WHEN 1 THEN NULL WHEN 7 THEN ARRAY['7', '{8|x|x}'] ELSE ARRAY[CAST(n AS varchar), NULL] END, \
            IF(n <> 11, MAP(ARRAY['a', 'b'], ARRAY[CAST(n AS integer), IF(n = 7, -1)])) FROM\s""") + "UNNEST(" + ids + ") AS ids(n)";
    }

    /** The statements that make the table and its views. */
    List<String> script() {
        List<String> script = new ArrayList<>(statements);
        views.forEach((view, query) -> script.add("CREATE VIEW " + view + " AS " + query));
        return script;
    }

    /** For a schema in which {@link #script} has run. */
    void tag(ScratchSchema schema) {
        if (tagged) {
            schema.createRef(name, "tag", "first", schema.snapshots(name).get(1));
        }
    }

    /** A query for all that consumers read: the table, its tag, each view and each query, by a name for messages. */
    Map<String, String> reads() {
        Map<String, String> reads = new LinkedHashMap<>();
        reads.put(name, "SELECT * FROM " + name);
        views.keySet().forEach(view -> reads.put(view, "SELECT * FROM " + view));
        queries.forEach(query -> reads.put(query, query));
        if (tagged) {
            reads.put(name + "@first", "SELECT * FROM " + name + " FOR VERSION AS OF 'first'");
            // A view that has taken the name would answer the query above.
            reads.put(name + "$refs", "SELECT name FROM \"" + name + "$refs\" WHERE type = 'TAG'");
        }
        return reads;
    }
}
