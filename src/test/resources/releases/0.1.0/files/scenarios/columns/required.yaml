name: A column can stop being required, but cannot be added as required
description: Old rows would have no value for a new NOT NULL column.
tags: [add, refused]
steps:
  - sql: |
      CREATE TABLE stock (sku integer NOT NULL, units integer NOT NULL);
      INSERT INTO stock VALUES (1, 40);
  - sql: ALTER TABLE stock ADD COLUMN shelf varchar NOT NULL
    expect:
      error: {name: NOT_SUPPORTED}
      schema:
        shelf: absent
        units: {required: true}
  - sql: ALTER TABLE stock ALTER COLUMN units DROP NOT NULL
    expect:
      schema:
        units: {id: 2, required: false}
  - sql: INSERT INTO stock VALUES (2, NULL)
    expect:
      update_count: 1
      findings: []
