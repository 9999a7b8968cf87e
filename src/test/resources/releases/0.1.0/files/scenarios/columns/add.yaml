name: An added column is NULL in old rows
description: Old files lack the new id, and nothing is written to give it to them.
tags: [add]
matrix:
  version: [1, 2]
steps:
  - id: base
    sql: CREATE TABLE stock WITH (format_version = ${version}) AS SELECT 1 AS sku, 40 AS units
  - sql: ALTER TABLE stock ADD COLUMN shelf varchar
    expect:
      schema:
        shelf: {id: 3, type: string, required: false, position: 3}
      history: {format_version: "${version}", snapshots: 1}
      files: unchanged
      verdicts: {by_id: safe, sql: caution, by_name: caution, by_position: caution}
  - id: later
    sql: INSERT INTO stock VALUES (2, 15, 'B7')
  - sql: SELECT * FROM stock ORDER BY sku
    expect:
      columns: {sku: integer, units: integer, shelf: varchar}
      rows: [[1, 40, null], [2, 15, B7]]
      ordered: true
      footers:
        - {written_by: base, id: 3, absent: true}
        - {written_by: later, id: 3, name: shelf}
      findings: []
