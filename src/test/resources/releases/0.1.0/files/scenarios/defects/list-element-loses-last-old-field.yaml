name: A whole list reads as NULL from a file that holds none of the present fields of its elements
tags: [defect, nested, drop]
steps:
  - sql: |
      CREATE TABLE orders AS SELECT CAST(ARRAY[ROW(7), ROW(8)] AS array(row(sku integer))) AS lines;
      ALTER TABLE orders ADD COLUMN lines.element.code varchar;
    cross_check: false
  - sql: ALTER TABLE orders DROP COLUMN lines.element.sku
    known_issue: {trino: "476-483", matches: Trino and the files disagree on field 1 (lines)}
