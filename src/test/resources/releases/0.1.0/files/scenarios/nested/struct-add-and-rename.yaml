name: A struct's fields have ids of their own
description: They are added and renamed as columns are, with no file rewritten.
tags: [nested, add, rename]
steps:
  - sql: CREATE TABLE shops AS SELECT 1 AS k, CAST(ROW('Seoul', '04524') AS row(city varchar, zip varchar)) AS address
  - sql: |
      ALTER TABLE shops RENAME COLUMN address.zip TO postcode;
      ALTER TABLE shops ADD COLUMN address.country varchar;
    expect:
      schema:
        address.postcode: {id: 4, position: 2}
        address.country: {id: 5, position: 3}
      footers:
        - {id: 4, name: zip}
      verdicts: {by_id: safe, sql: breaks, by_name: breaks}
  - sql: SELECT address FROM shops
    expect:
      value: {city: Seoul, postcode: "04524", country: null}
      findings:
        - {rule: name-differs, column: address.postcode}
