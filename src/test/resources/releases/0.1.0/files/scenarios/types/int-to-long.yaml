name: An int widens to a long, and the files then hold both
tags: [widen]
matrix:
  version: [1, 2]
steps:
  - id: base
    sql: CREATE TABLE pages WITH (format_version = ${version}) AS SELECT 2147483647 AS hits
  - sql: ALTER TABLE pages ALTER COLUMN hits SET DATA TYPE bigint
    # On this version, a filter on the column fails until the next write.
    known_issue: {trino: 476, matches: Error processing metadata}
    expect:
      schema:
        hits: {id: 1, type: long}
      verdicts: {by_id: safe, sql: caution, by_name: caution, by_position: caution}
  - id: later
    sql: INSERT INTO pages SELECT hits + 1 FROM pages
  - sql: SELECT hits FROM pages
    expect:
      columns: {hits: bigint}
      rows: [2147483647, 2147483648]
      footers:
        - {written_by: base, id: 1, type: int32}
        - {written_by: later, id: 1, type: int64}
      findings: []
