name: A dropped column stays in the files
description: A drop hides values from queries. It does not erase them, and it shifts the columns that follow.
tags: [drop]
steps:
  - sql: CREATE TABLE members AS SELECT 1 AS member_id, VARCHAR 'kim@example.com' AS email, VARCHAR 'gold' AS tier
  - sql: ALTER TABLE members DROP COLUMN email
    expect:
      schema:
        email: absent
        tier: {id: 3, position: 2}
      files: unchanged
      verdicts: {by_id: safe, sql: breaks, by_name: breaks, by_position: wrong_data}
  - sql: SELECT email FROM members
    expect:
      error: {name: COLUMN_NOT_FOUND}
      read_files:
        - {by: name, columns: [email], rows: [kim@example.com]}
        - {by: position, columns: [2], rows: [kim@example.com]}
      findings: []
