name: In an imported file, a re-added column gets the old values back
description: The mapping moves the name to the new id, so here even Trino reads what was dropped.
tags: [imported, drop, readd, audit-error]
steps:
  - include: _import.yaml
  - sql: |
      ALTER TABLE members DROP COLUMN tier;
      ALTER TABLE members ADD COLUMN tier varchar;
    expect:
      schema:
        tier: {id: 3}
      verdicts: {by_id: wrong_data}
  - sql: SELECT tier FROM members
    expect:
      value: gold
      findings:
        - {rule: no-field-ids}
        - {rule: mapping-misdirects, column: tier}
        - {rule: name-reused, column: tier}
