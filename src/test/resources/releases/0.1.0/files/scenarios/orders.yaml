name: Four schema changes on the orders table
description: >
  Two days of orders go into an Iceberg table, which then has a column added, one renamed, one
  widened, and one dropped and added again. No data file is rewritten, because Iceberg finds each
  column by a field id that it keeps both in the table's metadata and in every Parquet footer.
tags: [lab]

data:
  day1:
    file: data/orders-2026-03-01.csv
    columns: &types {order_id: bigint, customer_id: bigint, amount: integer, order_ts: timestamp(6)}
  day2:
    file: data/orders-2026-03-02.csv
    columns: *types

steps:
  - id: first
    name: Create orders with the first day
    sql: CREATE TABLE orders WITH (format_version = 2) AS SELECT * FROM ${data.day1}
    expect:
      schema:
        order_id: {id: 1, type: long}
        customer_id: {id: 2, type: long}
        region: {id: 3, type: string}
        amount: {id: 4, type: int}
        status: {id: 5, type: string}
        order_ts: {id: 6, type: timestamp}
      history: {format_version: 2, schemas: 1, snapshots: 1, data_files: 1}

  - name: The first snapshot holds the whole day
    sql: SELECT count(*) FROM orders FOR VERSION AS OF ${first.snapshot_id}
    expect: {value: 320}

  - id: add
    name: Add coupon
    note: >
      The second day's orders can carry a coupon. The new column takes the next free id,
      ${add.field_id.coupon}. The first day's file has no such id, so its rows read as NULL.
    sql: ALTER TABLE orders ADD COLUMN coupon varchar
    expect:
      schema:
        coupon: {id: 7, type: string}
      files: unchanged
      footers:
        - {written_by: first, id: 7, absent: true}
      verdicts: {by_id: safe, sql: caution, by_name: caution, by_position: caution}

  - id: second
    name: Insert the second day, with coupons
    sql: INSERT INTO orders SELECT *, IF(amount >= 100000, 'SPRING') FROM ${data.day2}
    expect:
      update_count: 280
      files: {added: 1, removed: 0}
      footers:
        - {written_by: second, id: 7, name: coupon}
      read_files:
        - written_by: second
          by: id
          columns: [1, 4, 7]
          same_as: SELECT order_id, amount, IF(amount >= 100000, 'SPRING') FROM ${data.day2}

  - name: The first day has no coupons
    sql: SELECT date(order_ts), count(*), count(coupon) FROM orders GROUP BY 1
    expect:
      rows:
        - [2026-03-01, 320, 0]
        - [2026-03-02, 280, 59]

  - id: total
    name: Total the amounts
    sql: SELECT sum(amount) FROM orders
    expect:
      same_as: SELECT (SELECT sum(amount) FROM ${data.day1}) + (SELECT sum(amount) FROM ${data.day2})

  - id: rename
    name: Rename amount to amount_krw
    section: 이름 바꾸기
    note: >
      A rename gives field ${rename.field_id.amount_krw} a new name in the metadata and does nothing
      else. Trino looks for the id, so it finds every value under the new name. A script that looks
      for `amount_krw` in the files finds nothing, and one that looks for `amount` will find nothing
      in the files that are written from now on.
    sql: ALTER TABLE orders RENAME COLUMN amount TO amount_krw
    expect:
      schema:
        amount_krw: {id: 4, type: int}
        amount: absent
      files: unchanged
      verdicts: {by_id: safe, sql: breaks, by_name: breaks, by_position: safe}

  - name: The total is what it was
    sql: SELECT sum(amount_krw) FROM orders
    expect:
      value: ${total.value}

  - name: The first file still says amount
    note: >
      The total is ${total.value} before and after. The footer of the first commit's file still calls
      field 4 `${first.name_in_file.4}`, while the table calls it `${rename.column.4}`.
    expect:
      footers:
        - {written_by: first, id: 4, name: amount}
    save:
      footer.json:
        file: ${first.file}
        name_in_file: ${first.name_in_file.4}
        field_id: ${rename.field_id.amount_krw}
        name_in_table: ${rename.column.4}

  - id: widen
    name: Widen amount_krw to bigint
    section: 형 넓히기
    note: >
      An `int` holds at most 2,147,483,647 won. After the change, field ${widen.field_id.amount_krw}
      is a `long` in the metadata, while both files still hold 32-bit integers, which Trino widens as
      it reads. New files will hold 64-bit integers, so a script must be ready for both.
    sql: ALTER TABLE orders ALTER COLUMN amount_krw SET DATA TYPE bigint
    # On this version, a filter on the column fails until the next write.
    known_issue: {trino: 476, matches: Error processing metadata}
    expect:
      schema:
        amount_krw: {id: 4, type: long}
      files: unchanged
      footers:
        - {id: 4, type: int32}
      verdicts: {by_id: safe, sql: caution, by_name: caution, by_position: caution}

  - id: narrow
    name: Narrowing it back is refused
    note: >
      There is no way back. A `long` need not fit in an `int`, so Iceberg refuses to narrow the
      column, even though every value in it would fit. Trino reports `${narrow.error}`.
    sql: ALTER TABLE orders ALTER COLUMN amount_krw SET DATA TYPE integer
    expect:
      error: {message: Cannot change column type}
      schema:
        amount_krw: {id: 4, type: long}
    save:
      narrow.txt: ${narrow.error}

  - id: readd
    name: Drop coupon and add it again
    section: 지웠다 다시 더하기
    note: >
      The name comes back, but the column does not. The old `coupon` was field
      ${add.field_id.coupon} and the new one is field ${readd.field_id.coupon}, because an id is never
      given out twice. No file holds the new id.
    sql: |
      ALTER TABLE orders DROP COLUMN coupon;
      ALTER TABLE orders ADD COLUMN coupon varchar;
    expect:
      schema:
        coupon: {id: 8, type: string}
      files: unchanged
      footers:
        - {written_by: second, id: 7, name: coupon}
        - {id: 8, absent: true}
      verdicts: {by_id: safe, sql: breaks, by_name: wrong_data, by_position: wrong_data}

  - id: coupons
    name: Trino sees no coupon, but a reader by name sees SPRING
    note: >
      Trino now counts ${coupons.value} coupons. The second day's file still has a column named
      `coupon`, so a script that goes by name reads `SPRING` on 59 orders. The two disagree, and
      neither reports an error.
    sql: SELECT count(coupon) FROM orders
    expect:
      value: 0
      read_files:
        - written_by: second
          by: name
          columns: [order_id, coupon]
          same_as: SELECT order_id, IF(amount >= 100000, 'SPRING') FROM ${data.day2}
    save:
      readd.json:
        old_id: ${add.field_id.coupon}
        new_id: ${readd.field_id.coupon}
        non_null: ${coupons.value}

  - id: history
    name: No file was rewritten
    note: >
      In the end the table has ${history.schemas} schemas, as the drop and the add were two commits,
      but only ${history.snapshots} snapshots, one for each day. Its ${history.data_files} live files
      are exactly those of the second snapshot, with the same paths, sizes and ETags.
    expect:
      history: {schemas: 6, current_schema_id: 5, snapshots: 2, data_files: 2}
      files: {same_as: second}
      findings:
        - {rule: name-differs, column: amount_krw}
        - {rule: name-reused, column: coupon}
    save:
      history.json:
        schemas: ${history.schemas}
        current_schema_id: ${history.current_schema_id}
        snapshots: ${history.snapshots}
        data_files: ${history.data_files}
