name: A name with a space or a dot is escaped in the files
description: A reader that goes by name misses such a column even though it was never renamed.
tags: [names]
steps:
  - sql: CREATE TABLE prices AS SELECT 12 AS "unit price", 3 AS "tax.rate"
    expect:
      schema:
        unit price: {id: 1}
        '"tax.rate"': {id: 2}
      footers:
        - {id: 1, name: unit_x20price}
        - {id: 2, name: tax_x2Erate}
      read_files:
        - {by: name, columns: [unit price, unit_x20price], rows: [[null, 12]]}
      findings:
        - {rule: name-differs, column: unit price}
        - {rule: name-differs, column: '"tax.rate"'}
