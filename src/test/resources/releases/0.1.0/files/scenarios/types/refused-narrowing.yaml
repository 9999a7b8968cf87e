name: No type can be narrowed
description: Iceberg judges by the types alone, however small the values are.
tags: [refused]
steps:
  - sql: CREATE TABLE kinds AS SELECT BIGINT '1' AS whole, 1e0 AS ratio, CAST(1 AS decimal(9,2)) AS price
  - include: _refuse.yaml
    vars: {column: whole, to: integer, stays: long}
  - include: _refuse.yaml
    vars: {column: ratio, to: real, stays: double}
  - include: _refuse.yaml
    vars: {column: price, to: "decimal(5,2)", stays: "decimal(9,2)"}
  - expect:
      history: {schemas: 1}
      findings: []
