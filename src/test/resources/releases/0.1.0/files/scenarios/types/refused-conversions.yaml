name: A conversion that loses nothing is still refused
description: Format version 2 has three promotions, and these are not among them.
tags: [refused]
steps:
  - sql: |
      CREATE TABLE kinds WITH (format_version = 2) AS
      SELECT 1 AS whole, CAST(1 AS decimal(9,2)) AS price, DATE '2026-03-01' AS sold
  - include: _refuse.yaml
    vars: {column: whole, to: double, stays: int}
  - include: _refuse.yaml
    vars: {column: whole, to: varchar, stays: int}
  - include: _refuse.yaml
    vars: {column: price, to: "decimal(12,4)", stays: "decimal(9,2)"}
  - include: _refuse.yaml
    vars: {column: sold, to: timestamp(6), stays: date}
  - expect:
      history: {schemas: 1}
      findings: []
