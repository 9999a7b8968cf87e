name: Trino cannot optimize a part of a table after its partitioning has changed
tags: [defect, partition]
requires: {trino: ">=483"}
steps:
  - name: The workaround is to optimize the whole table
    sql: |
      CREATE TABLE whole WITH (partitioning = ARRAY['day']) AS SELECT 1 AS day, 4 AS site;
      ALTER TABLE whole SET PROPERTIES partitioning = ARRAY['site'];
      INSERT INTO whole VALUES (1, 5);
      ALTER TABLE whole EXECUTE optimize;
      SELECT sum(site) FROM whole;
    expect: {value: 9}
  - sql: |
      CREATE TABLE meters WITH (partitioning = ARRAY['day']) AS SELECT 1 AS day, 4 AS site;
      ALTER TABLE meters SET PROPERTIES partitioning = ARRAY['site'];
      INSERT INTO meters VALUES (1, 5);
  - sql: ALTER TABLE meters EXECUTE optimize WHERE site = 5
    known_issue:
      trino: 483
      matches: not able to handle provided WHERE expression
      link: https://github.com/trinodb/trino/issues/15697
