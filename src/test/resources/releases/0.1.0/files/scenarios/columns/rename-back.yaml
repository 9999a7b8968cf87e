name: A rename can be undone
description: With no write in between, the table returns to its first schema and the files match again.
tags: [rename]
steps:
  - sql: CREATE TABLE stock AS SELECT 1 AS sku, 40 AS qty
  - sql: ALTER TABLE stock RENAME COLUMN qty TO units
    expect:
      history: {schemas: 2, current_schema_id: 1}
      findings:
        - {rule: name-differs, column: units}
  - sql: ALTER TABLE stock RENAME COLUMN units TO qty
    expect:
      history: {schemas: 2, current_schema_id: 0}
      findings: []
