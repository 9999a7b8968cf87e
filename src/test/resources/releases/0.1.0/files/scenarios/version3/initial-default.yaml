name: A default fills old rows without touching their files
description: The value lives in the metadata, so a script that opens the files sees none.
tags: [version3, default, add]
requires: {trino: ">=480"}
steps:
  - sql: CREATE TABLE prices WITH (format_version = 3) AS SELECT 1 AS sku
  - sql: ALTER TABLE prices ADD COLUMN currency varchar DEFAULT 'KRW'
    expect:
      schema:
        currency: {id: 2, initial_default: KRW, write_default: KRW}
      files: unchanged
      verdicts: {by_id: safe, by_name: breaks}
  - sql: SELECT currency FROM prices
    expect:
      value: KRW
      read_files:
        - {by: id, columns: [2], rows: [[null]]}
      findings: []
