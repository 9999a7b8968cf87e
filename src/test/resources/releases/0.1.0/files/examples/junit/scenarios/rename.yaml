name: Renaming a customer's phone column keeps the numbers
steps:
  - id: base
    sql: CREATE TABLE customers AS SELECT 7 AS customer_id, '555-0100' AS phone
  - sql: ALTER TABLE customers RENAME COLUMN phone TO mobile
    expect:
      schema:
        mobile: {id: 2, type: string}
      files: unchanged
      footers:
        - {written_by: base, id: 2, name: phone}
  - sql: SELECT mobile FROM customers
    expect: {value: 555-0100}
