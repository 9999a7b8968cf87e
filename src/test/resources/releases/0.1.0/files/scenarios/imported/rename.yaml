name: The name mapping remembers a renamed column's old name
tags: [imported, rename]
steps:
  - include: _import.yaml
  - sql: ALTER TABLE members RENAME COLUMN tier TO level
    expect:
      verdicts: {by_id: safe, by_name: breaks}
  - sql: SELECT level FROM members
    expect:
      value: gold
      findings:
        - {rule: no-field-ids}
        - {rule: name-differs, column: level}
