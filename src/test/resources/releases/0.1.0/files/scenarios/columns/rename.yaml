name: After a rename, no one name finds a column in every file
description: Each file keeps the name that it was written with. Only the id is the same in all of them.
tags: [rename]
matrix:
  version: [1, 2]
steps:
  - id: base
    sql: CREATE TABLE stock WITH (format_version = ${version}) AS SELECT 1 AS sku, 40 AS qty
  - sql: ALTER TABLE stock RENAME COLUMN qty TO units
    expect:
      schema:
        units: {id: 2}
        qty: absent
      files: unchanged
      verdicts: {by_id: safe, sql: breaks, by_name: breaks, by_position: safe}
  - id: later
    sql: INSERT INTO stock VALUES (2, 15)
    expect:
      footers:
        - {written_by: base, id: 2, name: qty}
        - {written_by: later, id: 2, name: units}
      read_files:
        - {by: id, columns: [2], same_as: SELECT units FROM stock}
        - {by: name, columns: [qty, units], rows: [[40, null], [null, 15]]}
      findings:
        - {rule: name-differs, column: units}
