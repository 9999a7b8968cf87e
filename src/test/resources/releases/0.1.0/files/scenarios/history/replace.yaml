name: CREATE OR REPLACE keeps ids by name, and can reorder columns
description: It is how to move a column in Trino. Every file is written anew, and the old snapshot stays.
tags: [replace, reorder]
steps:
  - id: base
    sql: CREATE TABLE stock AS SELECT 1 AS sku, 40 AS units
  - sql: CREATE OR REPLACE TABLE stock AS SELECT units, sku, VARCHAR 'B7' AS shelf FROM stock
    expect:
      schema:
        units: {id: 2, position: 1}
        sku: {id: 1, position: 2}
        shelf: {id: 3}
      files: {added: 1, removed: 1}
      history: {snapshots: 2}
      verdicts: {by_id: safe, sql: caution, by_position: wrong_data}
  - sql: SELECT sku, units FROM stock
    expect:
      same_as: SELECT * FROM stock FOR VERSION AS OF ${base.snapshot_id}
      findings: []
