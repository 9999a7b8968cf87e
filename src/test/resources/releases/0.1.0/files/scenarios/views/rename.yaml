name: A view goes by name, so a rename breaks it
description: Trino accepts the rename without a word. The view fails when it is next read.
tags: [view, rename]
steps:
  - sql: |
      CREATE TABLE stock AS SELECT 1 AS sku, 40 AS qty;
      CREATE VIEW totals AS SELECT sum(qty) AS total FROM stock;
      ALTER TABLE stock RENAME COLUMN qty TO units;
  - sql: SELECT total FROM totals
    expect:
      error: {name: INVALID_VIEW}
  - sql: |
      CREATE OR REPLACE VIEW totals AS SELECT sum(units) AS total FROM stock;
      SELECT total FROM totals;
    expect:
      value: 40
      findings:
        - {rule: name-differs, column: units}
