name: A table can be partitioned by a column that its old files lack
description: A new spec applies only to new files.
tags: [partition, add]
matrix:
  version: [1, 2]
steps:
  - sql: |
      CREATE TABLE events WITH (format_version = ${version}) AS SELECT 1 AS k;
      ALTER TABLE events ADD COLUMN region varchar;
  - sql: ALTER TABLE events SET PROPERTIES partitioning = ARRAY['region']
    expect:
      partitioning: [region]
      files: unchanged
  - sql: INSERT INTO events VALUES (2, 'seoul'), (3, 'busan')
    expect:
      files: {added: 2, removed: 0}
  - sql: SELECT k FROM events WHERE region IS NULL OR region = 'busan'
    expect:
      rows: [1, 3]
      findings: []
