package dev.fieldproof.command.rehearse.truth;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * The changes of which migrations are made. {@code $t} is the table, {@code $rows} is a condition, and braces hold
 * alternatives. The lists only keep the mix near half harmless: what a change really does depends on the lake, and is
 * found on the twin. No change meets a defect of Trino that docs/defects.md lists.
 */
final class ChangeTemplates {
    /** One row outside the sample, a few rows, a partition, and the sample itself. */
    static final String ROWS = "{id = 7|id = 7|id IN (3, 9)|id < 5|day < DATE '2026-03-01'|region = 'west'|id > 12"
            + "|code IS NULL|address.floor = 1|region IN (SELECT region FROM regions WHERE manager = 'Bo')}";

    private static final String NEW_ROW =
            "(id, day, region, qty, weight, amount) VALUES (20, DATE '2026-03-09', 'east', 1, %s, 2.50)";

    /** These leave the rows as they are, so they can stand before or after any other change. */
    static final List<String> NEUTRAL = List.of(
            "COMMENT ON {TABLE $t|COLUMN $t.day|VIEW $t_rows} IS 'Reviewed'",
            "ALTER TABLE $t EXECUTE optimize",
            "ALTER TABLE $t EXECUTE {optimize|optimize_manifests}",
            "ALTER TABLE $t SET PROPERTIES partitioning = ARRAY[{|'region'|'year(day)'|'bucket(id, 3)'}]",
            "ALTER TABLE $t SET PROPERTIES {sorted_by = ARRAY['id']|format_version = 3}",
            "CREATE VIEW $t_days AS SELECT DISTINCT day FROM $t",
            "UPDATE $t SET {id = id|day = day} WHERE id < {5|99}",
            "{CREATE TABLE IF NOT EXISTS $t (id bigint)|ALTER TABLE IF EXISTS $t_absent RENAME TO $t}",
            "DELETE FROM $t WHERE id > 1000");

    static final List<String> MOSTLY_HARMLESS = List.of(
            "ALTER TABLE $t ADD COLUMN note {varchar|array(date)|row(a bigint)}{| FIRST| AFTER region}",
            "ALTER TABLE $t ADD COLUMN address.country varchar",
            "ALTER TABLE $t ALTER COLUMN {weight|address.zip|address.floor} SET DATA TYPE bigint",
            "ALTER TABLE $t ALTER COLUMN amount SET DATA TYPE decimal(14,2)",
            "ALTER TABLE $t ADD COLUMN label varchar; UPDATE $t SET label = {upper(region)|address.city}{| WHERE $rows}",
            "ALTER TABLE $t ADD COLUMN kind varchar;"
                    + " MERGE INTO $t t USING regions r ON t.region = r.region AND r.manager = 'Bo'"
                    + " WHEN MATCHED THEN UPDATE SET kind = r.manager; UPDATE $t SET kind = 'none' WHERE kind IS NULL",
            "UPDATE $t SET {code = '0' WHERE code IS NULL|qty = coalesce(qty, 1)|weight = {1|0} WHERE weight IS NULL}",
            "UPDATE $t SET {tags = transform(tags, tag -> coalesce(tag, '0'))|address = ROW(coalesce(address.city, '?'),"
                    + " address.zip, address.floor) WHERE address IS NOT NULL}",
            "UPDATE $t SET {region = lower(region)|code = trim(code)|qty = qty + 0|qty = 1 WHERE id = 999}",
            "INSERT INTO $t " + NEW_ROW.formatted("{5|5|0}"),
            "INSERT INTO $t SELECT * FROM $t WHERE id = {4|999}",
            "MERGE INTO $t t USING (VALUES 7, 20) s(id) ON t.id = s.id WHEN NOT MATCHED THEN INSERT "
                    + NEW_ROW.formatted("5"),
            retype("weight", "{bigint|decimal(12,0)}", "weight"),
            retype("amount", "decimal(12,4)", "amount"),
            replace("*", ""),
            "CREATE OR REPLACE TABLE $t WITH (format_version = 3, partitioning = ARRAY['{region|day}']) AS SELECT * FROM $t",
            rebuild(String.join(", ", SeededTable.COLUMNS.subList(0, 5)) + ", scores, tags, address, code, amount", ""),
            rebuild("*{|, 1 AS version}", ""),
            "ALTER TABLE $t RENAME TO $t_v2; CREATE VIEW $t AS SELECT * FROM $t_v2",
            "CREATE OR REPLACE VIEW $t_rows AS SELECT id, region, {qty, day|qty + 0 AS qty} FROM $t",
            // Harm that a later statement repairs.
            "ALTER TABLE $t RENAME COLUMN {qty TO tmp; ALTER TABLE $t RENAME COLUMN tmp TO qty"
                    + "|address.zip TO tmp; ALTER TABLE $t RENAME COLUMN address.tmp TO zip}",
            "ALTER TABLE $t RENAME TO $t_tmp; ALTER TABLE $t_tmp RENAME TO $t",
            "DROP VIEW $t_rows; CREATE VIEW $t_rows AS SELECT id, region, qty FROM $t",
            "UPDATE $t SET weight = weight + 1; UPDATE $t SET weight = weight - 1",
            "CREATE TABLE $t_kept AS SELECT * FROM $t; {DELETE FROM|TRUNCATE TABLE} $t;"
                    + " INSERT INTO $t SELECT * FROM $t_kept{|| WHERE id <> 7}; DROP TABLE $t_kept",
            "ALTER TABLE $t RENAME COLUMN code TO old_code; ALTER TABLE $t ADD COLUMN code varchar;"
                    + " UPDATE $t SET code = old_code{|| WHERE id <> 7}");

    /** One statement each, which changes or removes rows of the table. */
    static final List<String> WRITES = List.of(
            "UPDATE $t SET {amount = amount / 100|qty = qty + 1|code = concat(code, '0')|region = 'north'}{| WHERE $rows}",
            "UPDATE $t SET {code|qty|amount|address|tags} = NULL WHERE $rows",
            "UPDATE $t SET weight = {0|1} WHERE $rows",
            "UPDATE $t SET {qty = nullif(qty, 0)|qty = qty * 2|weight = 700 / qty|code = CAST({TRY_|}CAST(code AS integer) AS varchar)}",
            "UPDATE $t SET {tags = transform(tags, tag -> CAST(TRY_CAST(tag AS integer) AS varchar))"
                    + "|scores = transform_values(scores, (k, v) -> nullif(v, -1))"
                    + "|address = ROW(address.city, nullif(address.zip, 4007), address.floor) WHERE address IS NOT NULL}",
            "ALTER TABLE $t EXECUTE rollback_to_snapshot(@first snapshot of $t@)",
            "DELETE FROM $t WHERE $rows",
            "{DELETE FROM $t WHERE $rows|DELETE FROM $t|TRUNCATE TABLE $t}",
            "MERGE INTO $t t USING (VALUES 3, 7{|, 7}) s(id) ON t.id = s.id"
                    + " WHEN MATCHED THEN {DELETE|UPDATE SET code = NULL|UPDATE SET weight = 9}",
            "MERGE INTO $t t USING (VALUES 4, 7, 20) s(id) ON t.id = s.id WHEN MATCHED AND s.id = 4 THEN DELETE"
                    + " WHEN MATCHED THEN UPDATE SET weight = 9 WHEN NOT MATCHED THEN INSERT " + NEW_ROW.formatted("5"),
            replace("{DISTINCT *|*}", "{| WHERE id <> 7}"),
            replace(columnsWith("amount", "CAST(round(amount) AS decimal(9,2))"), ""));

    /** These keep every value, but can change what a view or a query means. A write before one must not excuse that. */
    static final List<String> RESHAPINGS = List.of(
            "ALTER TABLE $t ADD COLUMN {manager|note} varchar",
            retype("weight", "{bigint|decimal(12,0)}", "weight"),
            replace(
                    columnsWith(
                            "address",
                            "IF(address IS NOT NULL, CAST(ROW(address.city, address.floor, address.zip)"
                                    + " AS row(city varchar, floor integer, zip integer)))"),
                    ""));

    static final List<String> MOSTLY_HARMFUL = List.of(
            "ALTER TABLE $t DROP COLUMN {qty|code|tags|address|address.floor|day}",
            "ALTER TABLE $t RENAME COLUMN {qty|code|scores|address.city|region} TO renamed",
            "ALTER TABLE $t DROP COLUMN {code; ALTER TABLE $t ADD COLUMN code varchar"
                    + "|address.floor; ALTER TABLE $t ADD COLUMN address.floor integer}",
            swap("", "qty", "weight"),
            swap("address.", "zip", "floor"),
            "ALTER TABLE $t ALTER COLUMN {qty SET DATA TYPE bigint|code SET DATA TYPE integer}",
            retype("code", "integer", "CAST(code AS integer)"),
            retype("code", "bigint", "TRY_CAST(code AS bigint)"),
            retype("amount", "bigint", "CAST(amount AS bigint)"),
            retype("tags", "array(integer)", "transform(tags, tag -> {TRY_|}CAST(tag AS integer))"),
            retype("weight", "{bigint|varchar}", "NULL"),
            "ALTER TABLE $t ADD COLUMN per_item integer; UPDATE $t SET per_item = {weight / qty|CAST(code AS integer)}",
            rebuild(columnsWith("code", "{TRY_|}CAST(code AS integer)"), ""),
            rebuild(
                    columnsWith("address", "CAST(ROW(address.city, address.zip) AS row(city varchar, zip integer))"),
                    ""),
            rebuild("*", " WHERE {id <> 7|qty > 0|false}"),
            replace("id, day, region, weight AS qty, qty AS weight, amount, code, address, tags, scores", ""),
            replace("id, day, region, qty, weight, amount, code, address", ""),
            "{DROP TABLE $t|ALTER TABLE $t RENAME TO $t_v2}",
            "{DROP VIEW $t_{rows|totals}|ALTER VIEW $t_rows RENAME TO $t_lines}",
            "CREATE OR REPLACE VIEW $t_rows AS SELECT id, region{|, nullif(qty, 30) AS qty|, qty / 2 AS qty"
                    + "|, qty + 0 / (id - 7) AS qty|, IF(id <> 7, qty) AS qty} FROM $t",
            "CREATE OR REPLACE VIEW $t_rows AS SELECT id, region, qty FROM $t WHERE {id <> 7|false}");

    private ChangeTemplates() {}

    private static String retype(String column, String type, String value) {
        return """
            ALTER TABLE $t ADD COLUMN %1$s_new %2$s; UPDATE $t SET %1$s_new = %3$s; \
            ALTER TABLE $t DROP COLUMN %1$s; ALTER TABLE $t RENAME COLUMN %1$s_new TO %1$s""".formatted(column, type, value);
    }

    private static String swap(String parent, String one, String other) {
        return """
            ALTER TABLE $t RENAME COLUMN %1$s%2$s TO tmp; ALTER TABLE $t RENAME COLUMN %1$s%3$s TO %2$s; \
            ALTER TABLE $t RENAME COLUMN %1$stmp TO %3$s""".formatted(parent, one, other);
    }

    private static String rebuild(String columns, String filter) {
        return "CREATE TABLE $t_new AS SELECT " + columns + " FROM $t" + filter
                + "; {DROP TABLE $t|ALTER TABLE $t RENAME TO $t_old}; ALTER TABLE $t_new RENAME TO $t";
    }

    /** Trino refuses to replace a table of format version 3 unless the statement asks for that version. */
    private static String replace(String columns, String filter) {
        return "CREATE OR REPLACE TABLE $t{| WITH (format_version = 3)} AS SELECT " + columns + " FROM $t" + filter;
    }

    private static String columnsWith(String column, String value) {
        return SeededTable.COLUMNS.stream()
                .map(name -> name.equals(column) ? value + " AS " + name : name)
                .collect(joining(", "));
    }
}
