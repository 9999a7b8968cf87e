name: An imported file has no ids, and is read through the name mapping
tags: [imported]
steps:
  - include: _import.yaml
  - sql: SELECT * FROM members
    expect:
      rows: [[1, gold]]
      properties: {write.format.default: PARQUET}
      footers:
        - {written_by: import, id: 1, absent: true}
      findings:
        - {rule: no-field-ids}
