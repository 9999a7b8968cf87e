description: Makes the table "members" from a Parquet file that has names and no ids, as a Hive table's files do.
steps:
  - id: file
    write_parquet:
      sql: SELECT 1 AS member_id, VARCHAR 'gold' AS tier
  - id: import
    sql: |
      CREATE TABLE members (member_id integer, tier varchar);
      ALTER TABLE members EXECUTE add_files(location => '${file.location}', format => 'PARQUET');
    expect:
      files: {added: 1}
