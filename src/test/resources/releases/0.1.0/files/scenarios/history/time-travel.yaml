name: An old snapshot is read with its own schema
tags: [time-travel, rename, widen]
steps:
  - id: base
    sql: CREATE TABLE stock AS SELECT 1 AS sku, 40 AS qty
  - sql: |
      ALTER TABLE stock RENAME COLUMN qty TO units;
      INSERT INTO stock VALUES (2, 15);
  - sql: ALTER TABLE stock ADD COLUMN shelf varchar
    cross_check: history
  - sql: SELECT * FROM stock FOR VERSION AS OF ${base.snapshot_id}
    expect:
      columns: {sku: integer, qty: integer}
      row_count: 1
      findings:
        - {rule: name-differs, column: units}
