name: A deletion vector outlasts a schema change
description: Version 3 keeps one vector for each data file, however many deletes there were.
tags: [version3, delete, widen]
requires: {trino: ">=480"}
steps:
  - sql: |
      CREATE TABLE stock WITH (format_version = 3) AS SELECT * FROM (VALUES 1, 2, 3) AS t(sku);
      DELETE FROM stock WHERE sku = 1;
      ALTER TABLE stock ALTER COLUMN sku SET DATA TYPE bigint;
      DELETE FROM stock WHERE sku = 3;
    expect:
      history: {format_version: 3, data_files: 1, delete_files: 1}
  - sql: SELECT sku FROM stock
    expect:
      value: 2
      findings: []
