name: Time travel cannot read a snapshot from before a partition column was widened
tags: [defect, time-travel, widen, partition]
steps:
  - id: base
    sql: CREATE TABLE sales WITH (partitioning = ARRAY['store']) AS SELECT 7 AS store, 40 AS qty
  - sql: ALTER TABLE sales ALTER COLUMN store SET DATA TYPE bigint
    cross_check: false
  - sql: SELECT * FROM sales FOR VERSION AS OF ${base.snapshot_id}
    expect: {rows: [[7, 40]]}
    known_issue: {trino: "483", matches: cannot be cast}
