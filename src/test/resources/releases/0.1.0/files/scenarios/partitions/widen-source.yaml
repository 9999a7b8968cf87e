name: A widened bucket source keeps its buckets
description: Iceberg hashes an int as it hashes a long, so old and new rows with one key share a partition.
tags: [partition, widen]
steps:
  - sql: CREATE TABLE events WITH (partitioning = ARRAY['bucket(shop, 16)']) AS SELECT 34 AS shop
  - sql: ALTER TABLE events ALTER COLUMN shop SET DATA TYPE bigint
    # Trino 476 cannot filter on the column until the next write.
    cross_check: false
    expect:
      partitioning: ["bucket(shop, 16)"]
  - sql: INSERT INTO events VALUES 34
  - sql: SELECT record_count, file_count FROM "events$partitions"
    expect:
      rows: [[2, 2]]
      findings: []
