name: Once imported files are rewritten, a re-added column starts empty
description: Optimize gives the rows files with ids, and the mapping no longer matters.
tags: [imported, optimize, readd]
steps:
  - include: _import.yaml
  - sql: |
      INSERT INTO members VALUES (2, 'silver');
      ALTER TABLE members EXECUTE optimize;
    expect:
      footers:
        - {id: 2, name: tier}
      findings: []
  - sql: |
      ALTER TABLE members DROP COLUMN tier;
      ALTER TABLE members ADD COLUMN tier varchar;
    expect:
      verdicts: {by_id: safe}
  - sql: SELECT count(tier) FROM members
    expect:
      value: 0
      findings:
        - {rule: name-reused, column: tier}
