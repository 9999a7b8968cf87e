# yaml-language-server: $schema=scenario.schema.json
name: A rename rewrites no file
tags: [rename]
steps:
  - id: base
    sql: CREATE TABLE orders AS SELECT 1 AS order_id, 500 AS amount

  - sql: ALTER TABLE orders RENAME COLUMN amount TO amount_krw
    expect:
      schema:
        amount_krw: {id: 2, type: int}
        amount: absent
      files: unchanged
      # The file keeps the old name, so a script that looks for the new one finds nothing.
      footers:
        - {written_by: base, id: 2, name: amount}
      verdicts: {by_id: safe, by_name: breaks}

  - sql: SELECT sum(amount_krw) FROM orders
    expect: {value: 500}
