name: Optimize passes over a lone file, however old its schema
description: It looks at sizes and deletes, not at footers, so check that it did what you ran it for.
tags: [optimize, drop]
steps:
  - sql: |
      CREATE TABLE members AS SELECT 1 AS member_id, VARCHAR 'kim@example.com' AS email;
      ALTER TABLE members DROP COLUMN email;
  - sql: ALTER TABLE members EXECUTE optimize
    expect:
      files: unchanged
      read_files:
        - {by: name, columns: [email], rows: [kim@example.com]}
      findings: []
