name: Letters of any script reach the files as they are
tags: [names, rename]
steps:
  - sql: CREATE TABLE sales AS SELECT VARCHAR '서울' AS "지역", 500 AS "größe"
    expect:
      footers:
        - {id: 1, name: 지역}
        - {id: 2, name: größe}
      findings: []
  - sql: ALTER TABLE sales RENAME COLUMN "지역" TO "도시"
  - sql: SELECT "größe" FROM sales WHERE "도시" = '서울'
    expect:
      value: 500
      findings:
        - {rule: name-differs, column: 도시}
