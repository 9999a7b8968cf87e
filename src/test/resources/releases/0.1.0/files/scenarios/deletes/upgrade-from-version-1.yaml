name: Deleting one row needs format version 2
description: The upgrade changes only the metadata, and cannot be undone.
tags: [delete, refused]
steps:
  - sql: CREATE TABLE stock WITH (format_version = 1) AS SELECT * FROM (VALUES 1, 2) AS t(sku)
  - sql: DELETE FROM stock WHERE sku = 2
    expect:
      error: {name: NOT_SUPPORTED}
  - sql: ALTER TABLE stock SET PROPERTIES format_version = 2
    expect:
      history: {format_version: 2}
      files: unchanged
  - sql: DELETE FROM stock WHERE sku = 2
    expect:
      history: {delete_files: 1}
  - sql: ALTER TABLE stock SET PROPERTIES format_version = 1
    expect:
      error: {message: downgrade}
      findings: []
