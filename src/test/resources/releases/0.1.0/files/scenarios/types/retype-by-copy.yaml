name: Any type can be changed by add, update, drop and rename
description: The price is a new id, a new position, a copy of every row, and the old column under the name in the files.
tags: [retype, rename, drop]
steps:
  - sql: CREATE TABLE addresses AS SELECT 4524 AS postcode, VARCHAR 'Seoul' AS city
  - id: migrate
    sql_file: retype-by-copy.sql
    expect:
      schema:
        postcode: {id: 3, type: string, position: 2}
      files: {added: 1}
      verdicts: {by_id: safe, by_name: wrong_data, by_position: wrong_data}
  - sql: SELECT postcode FROM addresses
    expect:
      value: "04524"
      read_files:
        - {written_by: migrate, by: name, columns: [postcode, postcode_text], rows: [[4524, "04524"]]}
      findings:
        - {rule: name-differs, column: postcode}
        - {rule: name-reused, column: postcode}
