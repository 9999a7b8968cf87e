name: The lab's four changes have the same verdicts in ORC and Avro
description: >
  Both formats keep a field id beside each column's name, as Parquet does: ORC in the attributes of
  its types, and Avro in the schema at the head of the file.
tags: [format, add, rename, widen, drop, readd]
# On 476, a filter on a widened ORC column fails until the next write, as it does in Parquet.
requires: {trino: ">476"}
matrix:
  format: [ORC, AVRO]

data:
  day1:
    file: ../data/orders-2026-03-01.csv
    columns: &types {order_id: bigint, customer_id: bigint, amount: integer, order_ts: timestamp(6)}
  day2:
    file: ../data/orders-2026-03-02.csv
    columns: *types

steps:
  - id: first
    sql: CREATE TABLE orders WITH (format = '${format}') AS SELECT * FROM ${data.day1}

  - sql: ALTER TABLE orders ADD COLUMN coupon varchar
    expect:
      footers:
        - {id: 7, absent: true}
      verdicts: {by_id: safe, sql: caution, by_name: caution, by_position: caution}

  - id: second
    sql: INSERT INTO orders SELECT *, IF(amount >= 100000, 'SPRING') FROM ${data.day2}

  - sql: ALTER TABLE orders RENAME COLUMN amount TO amount_krw
    expect:
      schema:
        amount_krw: {id: 4}
      footers:
        - {id: 4, name: amount}
      verdicts: {by_id: safe, sql: breaks, by_name: breaks, by_position: safe}

  - sql: ALTER TABLE orders ALTER COLUMN amount_krw SET DATA TYPE bigint
    expect:
      footers:
        - {id: 4, type: int32}
      verdicts: {by_id: safe, sql: caution, by_name: caution, by_position: caution}

  - sql: |
      ALTER TABLE orders DROP COLUMN coupon;
      ALTER TABLE orders ADD COLUMN coupon varchar;
    expect:
      footers:
        - {written_by: second, id: 7, name: coupon}
        - {id: 8, absent: true}
      verdicts: {by_id: safe, sql: breaks, by_name: wrong_data, by_position: wrong_data}

  - name: Trino sees no coupon, but a reader by name sees SPRING
    sql: SELECT count(coupon) FROM orders
    expect:
      value: 0
      read_files:
        - written_by: second
          by: name
          columns: [order_id, coupon]
          same_as: SELECT order_id, IF(amount >= 100000, 'SPRING') FROM ${data.day2}
      files: {same_as: second}
      findings:
        - {rule: name-differs, column: amount_krw}
        - {rule: name-reused, column: coupon}
