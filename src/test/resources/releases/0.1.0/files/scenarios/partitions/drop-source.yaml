name: A partition's source column cannot be dropped
description: Trino refuses even after the table has stopped being partitioned by it, since an older spec names it.
tags: [partition, drop, refused]
steps:
  - sql: CREATE TABLE events WITH (partitioning = ARRAY['region']) AS SELECT 1 AS k, VARCHAR 'seoul' AS region
  - sql: ALTER TABLE events DROP COLUMN region
    expect:
      error: {message: Cannot drop partition field}
  - sql: ALTER TABLE events SET PROPERTIES partitioning = ARRAY[]
    expect:
      partitioning: []
  - sql: ALTER TABLE events DROP COLUMN region
    expect:
      error: {message: old partition spec}
      findings: []
