name: A changed default applies only to new rows
description: Old rows keep the default that the column was added with.
tags: [version3, default]
requires: {trino: ">=480"}
steps:
  - sql: |
      CREATE TABLE prices WITH (format_version = 3) AS SELECT 1 AS sku;
      ALTER TABLE prices ADD COLUMN currency varchar DEFAULT 'KRW';
  - sql: ALTER TABLE prices ALTER COLUMN currency SET DEFAULT 'EUR'
    expect:
      schema:
        currency: {initial_default: KRW, write_default: EUR}
  - sql: INSERT INTO prices (sku) VALUES 2
  - sql: SELECT * FROM prices
    expect:
      rows: [[1, KRW], [2, EUR]]
      findings: []
