name: A copy of a table has other ids
description: CREATE TABLE AS numbers its columns from 1, so files cannot be moved between the two.
tags: [drop, copy]
steps:
  - sql: |
      CREATE TABLE stock AS SELECT 1 AS sku, 0 AS spare, 40 AS units;
      ALTER TABLE stock DROP COLUMN spare;
  - sql: CREATE TABLE backup AS SELECT * FROM stock
    expect:
      schema:
        units: {id: 2}
      findings: []
  - table: stock
    expect:
      schema:
        units: {id: 3}
      findings: []
