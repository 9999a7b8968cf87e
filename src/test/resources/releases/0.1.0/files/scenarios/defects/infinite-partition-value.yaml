name: Infinity in a column that the table is partitioned by reads back as zero
description: The data file is right. Trino records 0.0 as its partition value, and reads the column from there.
tags: [defect, partition]
steps:
  - sql: CREATE TABLE limits (k integer, ceiling double) WITH (partitioning = ARRAY['ceiling'])
  - sql: INSERT INTO limits VALUES (1, infinity())
    cross_check: history
    known_issue: {trino: "476-483", matches: Trino and the files disagree on field 2 (ceiling)}
