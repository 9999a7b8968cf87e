package dev.fieldproof.command.rehearse;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.ObjectArrays;
import dev.fieldproof.testing.Cli;
import dev.fieldproof.testing.DbtProject;
import dev.fieldproof.testing.Rehearsals;
import dev.fieldproof.testing.ScratchSchema;
import dev.fieldproof.testing.TestStack;
import java.nio.file.Path;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The source has been built from the deployed project, and has gained a row since. */
@Tag("extended")
class DbtIT {
    private static final String FILTER =
            " {% if is_incremental() %}where day > (select max(day) from {{ this }}){% endif %}";
    private static final String COLUMNS = "id, amount, day";
    private static final String MERGE =
            "'incremental_strategy': 'merge', 'unique_key': 'id', 'on_schema_change': 'sync_all_columns'";
    private static final String TOTALS =
            "select day, sum(amount) as total, current_timestamp(6) as built from {{ ref('orders') }} group by day";
    private static ScratchSchema source;

    @TempDir
    Path folder;

    @BeforeAll
    static void build() {
        source = new ScratchSchema(TestStack.endpoint());
        source.run("""
            CREATE TABLE raw WITH (partitioning = ARRAY['day']) AS SELECT k AS id, k * 100 AS amount, k / 2 AS day FROM UNNEST(sequence(1, 7)) t(k);
            CREATE VIEW staged AS SELECT * FROM raw;
            CREATE TABLE orders WITH (partitioning = ARRAY['day']) AS SELECT * FROM staged;
            CREATE TABLE totals AS SELECT day, sum(amount) AS total, now() AS built FROM orders GROUP BY day;
            CREATE VIEW dashboard AS SELECT day, total FROM totals;
            INSERT INTO raw VALUES (8, 800, 4), (9, NULL, 4)
            """);
        source.createRef(
                "totals", "tag", "lost_each_night", source.snapshots("totals").getLast());
    }

    @AfterAll
    static void drop() {
        source.close();
    }

    private static DbtProject project(String config, String columns) {
        return new DbtProject(source.table("raw").namespace())
                .model("staged", "{'materialized': 'view'}", "select * from raw")
                .model(
                        "orders",
                        "{'materialized': 'incremental', " + config + "}",
                        "select " + columns + " from {{ ref('staged') }}" + FILTER)
                .model("totals", "{'materialized': 'table'}", TOTALS)
                .node("test", "has_amount", "{}", "select id from {{ ref('orders') }} where amount is null")
                .with(
                        "/exposures/exposure.shop.board",
                        "{'name': 'board', 'owner': {'name': 'finance'}, 'depends_on': {'nodes': ['model.shop.totals']}}");
    }

    private Rehearsals.Result rehearse(DbtProject changed, DbtProject deployed, String... flags) {
        String[] arguments = {
            "rehearse",
            "--dbt",
            changed.writeTo(folder.resolve("target")).toString(),
            "--dbt-state",
            deployed.writeTo(folder.resolve("state")).toString(),
            "--strict",
            "--format=json"
        };
        return Rehearsals.parse(Cli.run(ObjectArrays.concat(arguments, flags, String.class)));
    }

    @Test
    void freshRowsAndANightlyRebuildAreNoHarm() {
        Rehearsals.Result result =
                rehearse(project(MERGE, COLUMNS + ", amount > 100 as large"), project(MERGE, COLUMNS));

        assertThat(result.run().code()).as(summary(result)).isZero();
        assertThat(result.json().path("tables").findValuesAsText("rows_added")).containsExactly("0", "0");
        assertThat(result.json().path("notes").toString()).contains("the values of built");
        assertThat(result.reasons("sql"))
                .contains(
                        "has_amount.sql (line 1) must give no rows, and gives 1 row. Without this change, it gives 1 row");
    }

    @Test
    void aChangeThatOnlyTheNewRowsShowFailsUntilANewCommentDeclaresIt() {
        String comment = "\n-- fieldproof: expect changed ..1 because of dollars\n";
        String dollars = "id, amount / 100 as amount, day";

        Rehearsals.Result stale = rehearse(project(MERGE, dollars + comment), project(MERGE, COLUMNS + comment));
        Rehearsals.Result declared = rehearse(project(MERGE, dollars + comment), project(MERGE, COLUMNS));

        assertThat(stale.verdict("sql")).isEqualTo("wrong_data");
        assertThat(stale.reasons("sql"))
                .contains(
                        "orders has another value in amount, in 1 of 9 rows",
                        "totals has another value in total",
                        "the exposure board (owner: finance)");
        assertThat(stale.json().path("warnings").toString()).contains("orders.sql:2: this comment is deployed already");
        assertThat(declared.run().code()).as(declared.run().out()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        'on_schema_change': 'append_new_columns'                             | id, day                           | 1 | orders has NULL in amount where a value was
        'on_schema_change': 'append_new_columns', 'views_enabled': false     | id, amount, day, 1 as n           | 0 | also returns n
        'on_schema_change': 'ignore'                                         | id, amount, day, 1 as n           | 0 | INSERT INTO
        'on_schema_change': 'ignore'                                         | id, day                           | 1 | COLUMN_NOT_FOUND
        'on_schema_change': 'fail'                                           | id, amount, day, 1 as n           | 1 | on_schema_change: fail, and the table lacks n
        'incremental_strategy': 'delete+insert', 'unique_key': ['id', 'day'] | day, amount, id                   | 0 | WHERE EXISTS
        'incremental_strategy': 'delete+insert', 'unique_key': 'id'          | id - 7 as id, amount, day         | 1 | 2 of 9 rows removed
        'incremental_strategy': 'merge', 'unique_key': ['id'], 'merge_exclude_columns': ['day'] | day, amount, id | 0 | MERGE INTO
        'post-hook': [{'sql': 'select 1'}]                                   | day, amount, id                   | 1 | the model orders has the setting post-hook
        """)
    @Tag("exhaustive")
    void eachStrategyAndEachAnswerToOtherColumns(String config, String columns, int exit, String says) {
        Rehearsals.Result result =
                rehearse(project(config, columns), project(config, COLUMNS), "--consumers=by_id,sql,history");

        assertThat(result.run().code()).as(summary(result)).isEqualTo(exit);
        assertThat(result.run().out()).contains(says);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'materialized': 'table', 'on_table_exists': 'drop'}    | sum(amount)        | 0 | DROP TABLE
        {'materialized': 'table', 'on_table_exists': 'replace'} | sum(amount)        | 0 | CREATE OR REPLACE TABLE
        {'materialized': 'table', 'on_table_exists': 'skip'}    | sum(amount)        | 0 | IF NOT EXISTS
        {'materialized': 'table', 'file_format': 'ORC', 'properties': {'format_version': 3}, 'persist_docs': {'relation': true}} | sum(amount) | 0 | format version: from 2 to 3
        {'materialized': 'table'}                               | max(amount)        | 1 | totals has another value in total
        {'materialized': 'view'}                                | sum(amount)        | 1 | is a view now
        {'materialized': 'materialized_view'}                   | sum(amount)        | 1 | totals is gone
        """)
    void eachWayToBuildATable(String config, String total, int exit, String says) {
        DbtProject changed = project(MERGE, COLUMNS).model("totals", config, TOTALS.replace("sum(amount)", total));

        Rehearsals.Result result = rehearse(changed, project(MERGE, COLUMNS), "--consumers=by_id,sql,history");

        assertThat(result.run().code()).as(summary(result)).isEqualTo(exit);
        assertThat(result.run().out()).contains(says);
    }

    @ParameterizedTest
    @CsvSource({"bigint, 0, NOT NULL", "string, 1, total is bigint in the model and varchar in the contract"})
    void aContractFixesTheTypes(String type, int exit, String says) {
        DbtProject changed = project(MERGE, COLUMNS)
                .model("totals", "{'materialized': 'table', 'contract': {'enforced': true}}", TOTALS)
                .with("/nodes/model.shop.totals/columns", """
                    {'day': {'name': 'day', 'data_type': 'bigint', 'constraints': [{'type': 'not_null'}]},
                     'total': {'name': 'total', 'data_type': '%s'},
                     'built': {'name': 'built', 'data_type': 'timestamp(6) with time zone'}}""".formatted(type));

        Rehearsals.Result result = rehearse(changed, project(MERGE, COLUMNS), "--consumers=by_id,sql");

        assertThat(result.run().code()).as(summary(result)).isEqualTo(exit);
        assertThat(result.run().out()).contains(says);
    }

    @Test
    void aNewTestMustGiveNoRowsAndPointsAtItsModel() {
        DbtProject deployed = project(MERGE, COLUMNS).node("test", "has_amount", "{}", "select 1 where false");

        Rehearsals.Result result = rehearse(project(MERGE, "day, amount, id"), deployed);

        assertThat(result.verdict("sql")).isEqualTo("breaks");
        assertThat(Iterables.getLast(result.json().path("statements"))
                        .at("/reasons/0/file")
                        .asText())
                .endsWith("models/orders.sql");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        id, amount, day, 1 as n                | caution
        id, nullif(amount, 800) as amount, day | breaks
        """)
    void onASampleTheSourceWorksOutBothRuns(String columns, String verdict) {
        DbtProject changed = project(MERGE, columns);

        assertThat(rehearse(changed, project(MERGE, COLUMNS), "--copy-rows=5")
                        .run()
                        .code())
                .isOne();
        Rehearsals.Result scanned = rehearse(changed, project(MERGE, COLUMNS), "--copy-rows=5", "--scan-source");
        assertThat(scanned.verdict("sql")).as(scanned.run().out()).isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        id, amount, day, 1 as n         | id  | 100 | caution
        id, amount, day                 | day | 100 | unknown
        id, amount / 100 as amount, day | id  | 100 | unknown
        id, amount / 100 as amount, day | id  | 5   | unknown
        """)
    void withNoNewRowsOnlyAnAddedColumnIsKnownToKeepTheValues(
            String columns, String key, int copyRows, String verdict) {
        BiFunction<String, String, DbtProject> idle = (list, unique) -> project(MERGE, list)
                .model(
                        "orders",
                        "{'materialized': 'incremental', " + MERGE.replace("'id'", "'" + unique + "'") + "}",
                        "select " + list + " from raw where day > 99");

        Rehearsals.Result result = rehearse(
                idle.apply(columns, key), idle.apply(COLUMNS, "id"), "--copy-rows=" + copyRows, "--scan-source");

        assertThat(result.verdict("sql")).as(result.reasons("sql")).isEqualTo(verdict);
        assertThat(result.reasons("sql").contains("finds no new rows")).isEqualTo(verdict.equals("unknown"));
    }

    @ParameterizedTest
    @CsvSource({"amount, 0", "amount + 1 as amount, 1"})
    void acceptingAHookAcceptsNoHarm(String amount, int exit) {
        String hook = "'post-hook': [{'sql': 'select 1'}]";

        Rehearsals.Result result = rehearse(
                project(hook, "day, id, " + amount).model("totals", "{'materialized': 'ephemeral'}", TOTALS),
                project(hook, COLUMNS),
                "--accept=sql:orders.unchecked");

        assertThat(result.run().code()).as(summary(result)).isEqualTo(exit);
    }

    @Test
    void aDeployedModelMayHaveATypeThatTheCopysViewsCannot() {
        String config = "'on_schema_change': 'append_new_columns'";
        String columns = COLUMNS + ", now() as loaded";

        Rehearsals.Result result = rehearse(project(config, columns + ", 1 as n"), project(config, columns));

        assertThat(result.run().code()).as(summary(result)).isZero();
    }

    private static String summary(Rehearsals.Result result) {
        return result.json().findValuesAsText("error") + "\n" + result.reasons("sql");
    }
}
