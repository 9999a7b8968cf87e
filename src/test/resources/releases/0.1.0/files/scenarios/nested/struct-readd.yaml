name: A field re-added to a struct starts empty
tags: [nested, drop, readd]
steps:
  - sql: CREATE TABLE shops AS SELECT CAST(ROW('Seoul', '04524') AS row(city varchar, zip varchar)) AS address
  - sql: |
      ALTER TABLE shops DROP COLUMN address.zip;
      ALTER TABLE shops ADD COLUMN address.zip varchar;
    expect:
      schema:
        address.zip: {id: 4}
      verdicts: {by_id: safe, by_name: wrong_data}
  - sql: SELECT address.city, address.zip FROM shops
    expect:
      rows: [[Seoul, null]]
      read_files:
        - {by: name, columns: [address.zip], rows: ["04524"]}
      findings:
        - {rule: name-reused, column: address.zip}
