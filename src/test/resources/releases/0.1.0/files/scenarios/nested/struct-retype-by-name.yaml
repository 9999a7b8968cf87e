name: A new row type is matched to the old one by name
description: A field that is spelt differently in SET DATA TYPE is dropped and added, not renamed, and its values are lost.
tags: [nested, retype]
steps:
  - sql: CREATE TABLE parcels AS SELECT CAST(ROW(30, 20) AS row(width integer, hight integer)) AS size
  - sql: ALTER TABLE parcels ALTER COLUMN size SET DATA TYPE row(width bigint, height integer)
    expect:
      schema:
        size.width: {id: 2, type: long}
        size.height: {id: 4}
        size.hight: absent
  - sql: SELECT size FROM parcels
    expect:
      value: {width: 30, height: null}
      findings: []
