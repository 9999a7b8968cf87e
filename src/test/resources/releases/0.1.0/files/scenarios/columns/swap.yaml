name: Swapped names give old queries the other column
description: Nothing fails, which makes a swap more dangerous than a rename.
tags: [rename, swap]
steps:
  - sql: CREATE TABLE trips AS SELECT VARCHAR 'Seoul' AS origin, VARCHAR 'Busan' AS destination
  - sql: |
      ALTER TABLE trips RENAME COLUMN origin TO spare;
      ALTER TABLE trips RENAME COLUMN destination TO origin;
      ALTER TABLE trips RENAME COLUMN spare TO destination;
    expect:
      schema:
        destination: {id: 1}
        origin: {id: 2}
      verdicts: {by_id: safe, sql: wrong_data, by_name: wrong_data, by_position: safe}
  - sql: SELECT origin FROM trips
    expect:
      value: Busan
      read_files:
        - {by: name, columns: [origin], rows: [Seoul]}
      findings:
        - {rule: name-differs, column: origin}
        - {rule: name-differs, column: destination}
        - {rule: name-reused, column: origin}
        - {rule: name-reused, column: destination}
