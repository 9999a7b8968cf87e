name: An added column makes a SELECT * view stale
description: A view that names its columns goes on working.
tags: [view, add]
steps:
  - sql: |
      CREATE TABLE stock AS SELECT 1 AS sku, 40 AS units;
      CREATE VIEW starred AS SELECT * FROM stock;
      CREATE VIEW named AS SELECT sku, units FROM stock;
      ALTER TABLE stock ADD COLUMN shelf varchar;
  - sql: SELECT * FROM starred
    expect:
      error: {name: VIEW_IS_STALE}
  - sql: SELECT * FROM named
    expect:
      rows: [[1, 40]]
      findings: []
