name: A deleted row stays in its data file
description: DELETE writes a delete file, which still applies after a rename and which a script never sees.
tags: [delete, rename]
steps:
  - sql: CREATE TABLE stock WITH (format_version = 2) AS SELECT * FROM (VALUES (1, 40), (2, 0)) AS t(sku, qty)
  - sql: DELETE FROM stock WHERE qty = 0
    expect:
      update_count: 1
      files: unchanged
      history: {delete_files: 1}
  - sql: ALTER TABLE stock RENAME COLUMN qty TO units
  - sql: SELECT sku, units FROM stock
    expect:
      rows: [[1, 40]]
      read_files:
        - {by: id, columns: [1, 2], rows: [[1, 40], [2, 0]]}
      findings:
        - {rule: name-differs, column: units}
