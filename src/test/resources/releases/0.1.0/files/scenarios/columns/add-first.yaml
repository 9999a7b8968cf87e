name: A column added first shifts every position
description: The new column takes the last id and the first place, so old and new files disagree on column 1.
tags: [add, reorder]
steps:
  - sql: CREATE TABLE stock AS SELECT 1 AS sku, 40 AS units
  - sql: ALTER TABLE stock ADD COLUMN depot integer FIRST
    expect:
      schema:
        depot: {id: 3, position: 1}
        sku: {id: 1, position: 2}
      verdicts: {by_id: safe, sql: caution, by_name: caution, by_position: wrong_data}
  - sql: INSERT INTO stock VALUES (77, 2, 15)
    expect:
      read_files:
        - {by: id, columns: [1], rows: [1, 2]}
        - {by: name, columns: [sku], rows: [1, 2]}
        - {by: position, columns: [1], rows: [1, 77]}
      findings: []
