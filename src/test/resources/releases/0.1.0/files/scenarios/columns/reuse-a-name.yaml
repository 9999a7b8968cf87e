name: A name that a rename freed is still taken in old files
description: Keeping the old column as price_old does not make a new price safe for readers that go by name.
tags: [rename, add]
steps:
  - sql: |
      CREATE TABLE prices AS SELECT 1 AS sku, 12 AS price;
      ALTER TABLE prices RENAME COLUMN price TO price_old;
  - sql: ALTER TABLE prices ADD COLUMN price integer
    expect:
      verdicts: {by_id: safe, by_name: wrong_data}
  - sql: SELECT price_old, price FROM prices
    expect:
      rows: [[12, null]]
      read_files:
        - {by: name, columns: [price_old, price], rows: [[null, 12]]}
      findings:
        - {rule: name-differs, column: price_old}
        - {rule: name-reused, column: price}
