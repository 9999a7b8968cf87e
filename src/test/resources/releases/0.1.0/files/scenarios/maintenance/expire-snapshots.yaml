name: A dropped column can be queried until its snapshots expire
tags: [expire, drop, time-travel]
session:
  ${catalog}.expire_snapshots_min_retention: 0s
steps:
  - id: base
    sql: CREATE TABLE members AS SELECT 1 AS member_id, VARCHAR 'kim@example.com' AS email
  - sql: |
      ALTER TABLE members DROP COLUMN email;
      INSERT INTO members VALUES 2;
  - sql: &travel SELECT email FROM members FOR VERSION AS OF ${base.snapshot_id}
    expect: {value: kim@example.com}
  - sql: ALTER TABLE members EXECUTE expire_snapshots(retention_threshold => '0s')
    timeout: 2m
    expect:
      history: {snapshots: 1}
      files: unchanged
  - sql: *travel
    expect:
      error: {message: does not exist}
      findings: []
