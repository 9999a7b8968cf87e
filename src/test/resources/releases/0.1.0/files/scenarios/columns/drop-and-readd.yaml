name: A re-added column is a new column
description: It has a new id, so Trino sees it empty, while a reader that goes by name sees the old values.
tags: [drop, readd]
matrix:
  version: [1, 2]
steps:
  - sql: CREATE TABLE members WITH (format_version = ${version}) AS SELECT 1 AS member_id, VARCHAR 'gold' AS tier
  - sql: |
      ALTER TABLE members DROP COLUMN tier;
      ALTER TABLE members ADD COLUMN tier varchar;
    expect:
      schema:
        tier: {id: 3}
      verdicts: {by_id: safe, sql: breaks, by_name: wrong_data, by_position: wrong_data}
  - sql: SELECT tier FROM members
    expect:
      value: null
      read_files:
        - {by: name, columns: [tier], rows: [gold]}
      findings:
        - {rule: name-reused, column: tier}
