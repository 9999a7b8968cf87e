name: The structs in a list can gain and lose fields
tags: [nested, add, drop]
steps:
  - sql: |
      CREATE TABLE carts AS
      SELECT CAST(ARRAY[ROW('tea', 2), NULL, ROW('cup', 1)] AS array(row(item varchar, qty integer))) AS lines
  - sql: |
      ALTER TABLE carts ADD COLUMN lines.element.price integer;
      ALTER TABLE carts DROP COLUMN lines.element.qty;
    expect:
      schema:
        lines.element.item: {id: 3}
        lines.element.qty: absent
        lines.element.price: {id: 5}
      files: unchanged
  - sql: SELECT lines FROM carts
    expect:
      value: [{item: tea, price: null}, null, {item: cup, price: null}]
      findings: []
