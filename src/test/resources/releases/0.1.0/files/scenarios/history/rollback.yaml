name: A rollback restores the rows, not the schema
description: A column that was dropped stays dropped.
tags: [rollback, drop]
steps:
  - id: base
    sql: CREATE TABLE stock AS SELECT 1 AS sku, 40 AS units
  - sql: |
      ALTER TABLE stock DROP COLUMN units;
      INSERT INTO stock VALUES 2;
  - sql: ALTER TABLE stock EXECUTE rollback_to_snapshot(${base.snapshot_id})
    expect:
      files: {same_as: base}
      schema: {units: absent}
  - sql: SELECT * FROM stock
    expect:
      columns: {sku: integer}
      value: 1
      findings: []
