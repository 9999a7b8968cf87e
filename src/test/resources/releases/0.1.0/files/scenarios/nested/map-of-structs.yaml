name: A field inside a map's values can be widened
tags: [nested, widen]
steps:
  - sql: |
      CREATE TABLE depots AS
      SELECT CAST(MAP(ARRAY['tea'], ARRAY[ROW(40)]) AS map(varchar, row(units integer))) AS stock
  - sql: ALTER TABLE depots ALTER COLUMN stock.value.units SET DATA TYPE bigint
    expect:
      schema:
        stock.key: {id: 2, type: string}
        stock.value.units: {id: 4, type: long}
      footers:
        - {id: 4, type: int32}
  - sql: SELECT stock FROM depots
    expect:
      value: {tea: {units: 40}}
      findings: []
