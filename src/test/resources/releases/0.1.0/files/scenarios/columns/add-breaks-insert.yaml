name: An added column stops an INSERT that names no columns
description: Adding is the mildest change, but writers still need notice.
tags: [add]
steps:
  - sql: |
      CREATE TABLE stock AS SELECT 1 AS sku, 40 AS units;
      ALTER TABLE stock ADD COLUMN shelf varchar;
  - sql: INSERT INTO stock VALUES (2, 15)
    expect:
      error: {name: TYPE_MISMATCH}
  - sql: INSERT INTO stock (sku, units) VALUES (2, 15)
    expect:
      update_count: 1
      findings: []
