name: A decimal can gain digits before the point
description: More precision can mean another physical type in new files.
tags: [widen]
steps:
  - id: base
    sql: CREATE TABLE prices AS SELECT CAST(12.34 AS decimal(9,2)) AS price
  - sql: ALTER TABLE prices ALTER COLUMN price SET DATA TYPE decimal(18,2)
    expect:
      schema:
        price: {id: 1, type: "decimal(18,2)"}
      files: unchanged
  - id: later
    sql: INSERT INTO prices VALUES 9876543210123.45
  - sql: SELECT price FROM prices
    expect:
      rows: [12.34, 9876543210123.45]
      footers:
        - {written_by: base, id: 1, type: int32}
        - {written_by: later, id: 1, type: int64}
      findings: []
