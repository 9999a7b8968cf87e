name: A sort order follows its renamed column, and keeps it from being dropped
tags: [sort, rename, refused]
steps:
  - sql: |
      CREATE TABLE scores (player integer, pts integer) WITH (sorted_by = ARRAY['pts']);
      ALTER TABLE scores RENAME COLUMN pts TO points;
  - sql: INSERT INTO scores VALUES (1, 30), (2, 10), (3, 20)
    expect:
      read_files:
        - {by: name, columns: [points], rows: [10, 20, 30], ordered: true}
  - sql: ALTER TABLE scores DROP COLUMN points
    expect:
      error: {message: sort}
      schema:
        points: {id: 2}
      findings: []
