name: Optimize brings the files up to date with the schema
description: It is the cure for readers that go by name, and it takes a dropped column out of the live files.
tags: [optimize, rename, drop]
steps:
  - sql: |
      CREATE TABLE members AS SELECT 1 AS k, VARCHAR 'kim@example.com' AS email;
      INSERT INTO members VALUES (2, 'lee@example.com');
      ALTER TABLE members RENAME COLUMN k TO member_id;
      ALTER TABLE members DROP COLUMN email;
    expect:
      findings:
        - {rule: name-differs, column: member_id}
  - sql: ALTER TABLE members EXECUTE optimize
    expect:
      files: {added: 1, removed: 2}
      footers:
        - {id: 1, name: member_id}
        - {id: 2, absent: true}
      read_files:
        - {by: name, columns: [member_id], rows: [1, 2]}
      findings: []
