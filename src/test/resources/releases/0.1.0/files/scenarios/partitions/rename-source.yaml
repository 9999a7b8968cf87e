name: A partition follows its renamed source column
description: The spec names its source by id.
tags: [partition, rename]
steps:
  - sql: |
      CREATE TABLE events WITH (partitioning = ARRAY['day(ts)']) AS
      SELECT * FROM (VALUES (1, TIMESTAMP '2026-03-01 09:00:00'), (2, TIMESTAMP '2026-03-02 09:00:00')) AS t(k, ts)
  - sql: ALTER TABLE events RENAME COLUMN ts TO seen_at
    expect:
      partitioning: [day(seen_at)]
  - name: Deleting a whole day still removes its file and writes nothing
    sql: DELETE FROM events WHERE seen_at < TIMESTAMP '2026-03-02 00:00:00'
    expect:
      files: {added: 0, removed: 1}
      history: {delete_files: 0}
      findings:
        - {rule: name-differs, column: seen_at}
